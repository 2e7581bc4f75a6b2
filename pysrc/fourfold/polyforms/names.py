"""The letters by which tetrominoes and pentominoes are known."""

from functools import cache

from fourfold.polyforms.lattice import MIRROR, SQUARE, Shape

TETROMINOES = """
I   O    T     L    S
#   ##   ###   #.   .##
#   ##   .#.   #.   ##.
#              ##
#
"""
PENTOMINOES = """
F     I   L    N    P    T     U     V     W     X     Y    Z
.##   #   #.   .#   ##   ###   #.#   #..   #..   .#.   .#   ##.
##.   #   #.   .#   ##   .#.   ###   #..   ##.   ###   ##   .#.
.#.   #   #.   ##   #.   .#.         ###   .##   .#.   .#   .##
      #   ##   #.                                      .#
      #
"""
NAMED_DEGREES = (4, 5)
MIRRORED_TETROMINOES = {"L": "J", "S": "Z"}
PRIME = "'"  # which every keyboard and terminal has


def name_of(shape: Shape, kind: str) -> str | None:
    """The usual letter of a tetromino or a pentomino. No two of one size and kind share a name.

    Where a mirror image is another shape, it has its own letter or a prime.
    Where a turned shape is another, its clockwise angle follows the letter.

    >>> [name_of(((0, 0), (0, 1), (1, 1), (2, 1)), kind) for kind in ("free", "one-sided", "fixed")]
    ['L', 'J', 'J 90°']
    """
    return _names(kind).get(shape)


@cache
def _names(kind: str) -> dict[Shape, str]:
    names: dict[Shape, str] = {}
    for letter, upright in [*_lettered(TETROMINOES), *_lettered(PENTOMINOES)]:
        mirrored = MIRRORED_TETROMINOES.get(letter, letter) if len(upright) == 4 else letter + PRIME
        flipped = letter if kind == "free" else mirrored
        for name, side in ((letter, upright), (flipped, SQUARE.moved(upright, MIRROR))):
            for quarters, turn in enumerate(SQUARE.turns):
                angle = f" {90 * quarters}°" if quarters and kind == "fixed" else ""
                names.setdefault(SQUARE.moved(side, turn), name + angle)
    return names


def _lettered(chart: str) -> list[tuple[str, Shape]]:
    """Each letter of a chart, with the shape that is drawn under it."""
    letters, *rows = chart.strip().splitlines()
    starts = [x for x, letter in enumerate(letters) if letter != " "]
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    return [
        (letters[start], SQUARE.normalized(cell for cell in cells if 0 <= cell[0] - start < 3))
        for start in starts
    ]
