"""Sets of pieces by name, on every grid."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeAlias

from fourfold.core import InputError, limits
from fourfold.core.errors import quoted
from fourfold.polyforms.catalog import every_shape
from fourfold.polyforms.grids import CUBE, GRIDS, HEX, KING, TRIANGLE
from fourfold.polyforms.lattice import SQUARE, Lattice, Shape
from fourfold.polyforms.names import PRIME, name_of, names_of
from fourfold.polyforms.pictures import shape_in
from fourfold.tiling.puzzle import Piece

Named: TypeAlias = list[tuple[str | None, Shape]]

FAMILIES = {
    SQUARE: "monomino domino tromino tetromino pentomino hexomino heptomino",
    HEX: "monohex dihex trihex tetrahex pentahex hexahex",
    TRIANGLE: "moniamond diamond triamond tetriamond pentiamond hexiamond heptiamond octiamond",
    CUBE: "monocube dicube tricube tetracube pentacube hexacube",
}
SIZES = {
    word: (lattice, size)
    for lattice, words in FAMILIES.items()
    for size, word in enumerate(words.split(), 1)
}
SOLD = {  # Each piece's letter and rows. Bars part the layers of cubes.
    "kanoodle": """
        A ### #..    B ### ##.    C #### #...   D #### .#..   E ###. ..##   F ## #.
        G ### #.. #..   H ##. .## ..#   I ### #.#   J ####   K ## ##   L .#. ### .#.""",
    "iq-puzzler-pro": """
        A ## #.    B ### #..    C ### .#.    D ##. .##    F .## ##. .#.    L #### #...
        N ###. ..##   P ### ##.   U ### #.#   V ### #.. #..   W ##. .## ..#   Y #### .#..""",
    "soma": """
        V ## #.    L ### #..    T ### .#.    Z ##. .##
        A ##|.# #.|..    B ##|.. #.|#.    P ##|#. #.|..""",
    "bedlam": """
        A ###|.#. .#.|...   B ###|... ..#|..#   C ###|..# #..|...   D ###|... .#.|.#.
        E ###|#.. #..|...   F .## ##. .#.       G ##.|.## #..|...   H ###|..# .#.|...
        I ##.|.## .#.|...   J ##.|.#. ...|.##   K ##|.. #.|#.   W ##. .## ..#   X .#. ### .#.""",
}
TWINS = {"j4": "l4", "z4": "s4"}  # Tetris has letters for these mirror images
LETTERS: dict[str, str] = dict(  # A letter fits in a cell, as a word does not.
    re.findall(
        r"(\S+)=(\w)",
        """Bar=I Worm=J Pistol=P Wave=S Arch=U Bee=O Propeller=Y Tripod=P Screw=A Screw'=B
        Crook=J Crown=E Sphinx=P Snake=S Yacht=F Chevron=C Signpost=H Lobster=V Hook=G
        Hexagon=O Butterfly=X""",
    )
)
NAMED_SIZE = {HEX: 4, TRIANGLE: 6, CUBE: 4}


def named_pieces(
    shapes: Iterable[Shape], kind: str, taken: Iterable[str] = (), lattice: Lattice = SQUARE
) -> list[Piece]:
    """One copy of each shape, under its usual letter or else a number, with no name twice."""
    return _pieces([(_letter(shape, kind, lattice), shape) for shape in shapes], taken)


def _letter(shape: Shape, kind: str, lattice: Lattice) -> str | None:
    if (name := name_of(shape, kind, lattice)) is None:
        return None
    stem = name.rstrip(PRIME)
    return LETTERS.get(name, LETTERS.get(stem, stem) + name[len(stem) :])


def _pieces(named: Named, taken: Iterable[str]) -> list[Piece]:
    names, pieces = set(taken), []
    for usual, shape in named:
        name, number = f"{usual}{len(shape)}" if usual in names else usual, len(names)
        while name is None or name in names:
            number += 1
            name = str(number)
        names.add(name)
        pieces.append(Piece(name, shape))
    return pieces


def piece_set(names: str, lattice: Lattice | None = None) -> tuple[list[Piece], str]:
    """The pieces of a list such as `pentominoes` or `L4,T4,domino`, and the moves they suggest.

    A piece has a copy for each time that it is named. One named alone has as many as it takes.

    >>> [piece.name for piece in piece_set("soma")[0]], piece_set("soma")[1]
    (['V', 'L', 'T', 'Z', 'A', 'B', 'P'], 'one-sided')
    """
    lattice, words = lattice or lattice_of(names) or SQUARE, _words(names)
    copies: Counter[Shape] = Counter()
    pieces: list[Piece] = []
    for word, times in Counter(words).items():
        named = _called(word, lattice)
        new = [(name, shape) for name, shape in named if shape not in copies]
        pieces += _pieces(new, taken=(piece.name for piece in pieces))
        copies.update({shape: times for _, shape in named})
    if copies.total() == 1:
        pieces = [replace(pieces[0], least=0, most=None)]
    else:
        pieces = [replace(p, least=copies[p.shape], most=copies[p.shape]) for p in pieces]
    return pieces, "one-sided" if lattice is CUBE else _moves_for(words)


def lattice_of(names: str) -> Lattice | None:
    """The grid that some named pieces need, unless squares will do."""
    return next((grid for grid in map(_home, _words(names)) if grid is not SQUARE), None)


def _words(names: str) -> list[str]:
    if names.count(",") >= limits.BOARD_CELLS:
        raise InputError(f"more pieces are named than a board's {limits.BOARD_CELLS:,} cells hold")
    return [re.sub(r"\s+", "-", word.strip().lower()) for word in names.split(",")]


def _family(word: str) -> tuple[Lattice, int] | None:
    stem = re.sub("^(one-sided|solid)-", "", word)
    singulars = (stem, stem.removesuffix("s"), stem.removesuffix("es"))
    return next((SIZES[singular] for singular in singulars if singular in SIZES), None)


def _home(word: str) -> Lattice:
    if word.startswith("solid-") or "|" in SOLD.get(word, ""):
        return CUBE
    return family[0] if (family := _family(word)) else SQUARE


def _moves_for(words: list[str]) -> str:
    """Mirror images, such as L4 and J4, are two pieces only if they may not flip."""
    mirrors = any(twin in words and word in words for twin, word in TWINS.items())
    return "one-sided" if mirrors or all(w.startswith("one-sided") for w in words) else "free"


def _called(word: str, lattice: Lattice) -> Named:
    """The shapes of one word, with their usual names. Squares serve as cubes in one layer."""
    is_one_sided = word.startswith("one-sided") or word in TWINS
    family, home = _family(word), _home(word)
    home = family[0] if family else home
    kind = "one-sided" if is_one_sided or home is CUBE else "free"
    if family:
        named = [(_letter(s, kind, home), s) for s in every_shape(family[1], kind, home)]
    elif word in SOLD:
        drawn = re.findall(r"(\w) ([#.| ]+)", SOLD[word])
        named = [(letter, shape_in(rows.split(), home) or ()) for letter, rows in drawn]
    elif found := _one_of_its_own(word, lattice):
        return found
    else:
        named = _one_polyomino(word, kind)
    if home is SQUARE and lattice is CUBE:
        return [(name, tuple((x, y, 0) for x, y in shape)) for name, shape in named]
    if home is not (SQUARE if lattice is KING else lattice):
        made, wanted = (GRIDS[grid.name].lower() for grid in (home, lattice))
        raise InputError(f"{quoted(word)} is made of {made}, but the grid is of {wanted}")
    return named


def _one_of_its_own(word: str, lattice: Lattice) -> Named:
    """A tetrahex, a hexiamond or a tetracube, by its name. The flat ones go by letter too."""
    kind = "one-sided" if lattice is CUBE else "free"
    names = names_of(NAMED_SIZE[lattice], kind, lattice) if lattice in NAMED_SIZE else {}
    for shape, name in names.items():
        letters = () if lattice is CUBE else (LETTERS[name].lower(),)
        if name in LETTERS and word in (name.lower(), *letters):
            return [(LETTERS[name], shape)]
    return []


def _one_polyomino(word: str, kind: str) -> Named:
    if match := re.fullmatch(r"([a-z])([345]?)", word):
        shapes = every_shape(int(match[2] or 5), kind)
        letters = "IL" if len(shapes) == 2 else [name_of(shape, kind) for shape in shapes]
        if found := [s for s, letter in zip(shapes, letters) if letter == match[1].upper()]:
            return [(name_of(found[0], kind), found[0])]
    raise InputError(
        f"no pieces are called {quoted(word)}: name a set, from dominoes to heptominoes, "
        "one such as one-sided-pentominoes, tetrahexes, hexiamonds, tetracubes, "
        f"{', '.join(SOLD)}, a pentomino's letter, or a letter with its size, such as L3, T4 or Y5"
    )
