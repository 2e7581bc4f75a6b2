"""The letters and names by which the small shapes are known."""

import re
from functools import cache

from fourfold.polyforms.grids import CUBE, HEX, TRIANGLE
from fourfold.polyforms.lattice import SQUARE, Lattice, Shape
from fourfold.polyforms.pictures import shape_in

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
TETRAHEXES = """
Bar       Worm     Pistol   Wave     Arch    Bee    Propeller
# # # #   # # #    # # #    # #       # #    # #       #
               #      #        # #   #   #    # #   # #
                                                       #
"""
HEXIAMONDS = """
Bar      Crook   Crown   Sphinx   Snake   Yacht
v^v^v^   ^         ^     v^v^v    ^       v^v^
         v^v^v   v^v^v      v     v^v^     v v
                                     v

Chevron   Signpost   Lobster   Hook   Hexagon   Butterfly
v^v^        ^v       v^v^      v^v^   ^v^       v^v
   v^     v^v^        v^         ^v   v^v       ^v^
"""
TETRACUBES = """
I      O    T     L     S     Tripod    Screw
####   ##   ###   ###   .##   ## | #.   ## | .#
       ##   .#.   #..   ##.   #. | ..   #. | ..
"""
POSTERS = {
    SQUARE: {4: TETROMINOES, 5: PENTOMINOES},
    HEX: {4: TETRAHEXES},
    TRIANGLE: {6: HEXIAMONDS},
    CUBE: {4: TETRACUBES},
}
MIRRORED_TETROMINOES = {"L": "J", "S": "Z"}
PRIME = "'"  # which every keyboard and terminal has


def name_of(shape: Shape, kind: str, lattice: Lattice = SQUARE) -> str | None:
    """The usual name of a shape, if it has one. No two of one size and kind share a name.

    Where a mirror image is another shape, it has its own letter or a prime.
    Where a turned shape is another, its clockwise angle follows the name.

    >>> [name_of(((0, 0), (0, 1), (1, 1), (2, 1)), kind) for kind in ("free", "one-sided", "fixed")]
    ['L', 'J', 'J 90°']
    """
    return names_of(len(shape), kind, lattice).get(shape)


@cache
def names_of(n: int, kind: str, lattice: Lattice = SQUARE) -> dict[Shape, str]:
    """The name of every way that a shape of n cells can lie, or no names at all."""
    poster, names = POSTERS.get(lattice, {}).get(n), {}
    if poster is None or (lattice is CUBE and kind == "fixed"):  # a turn in space has no one angle
        return {}
    for name, upright in _named(poster, lattice):
        mirrored = MIRRORED_TETROMINOES.get(name, name) if poster is TETROMINOES else name + PRIME
        flipped = name if kind == "free" else mirrored
        for title, side in ((name, upright), (flipped, lattice.moved(upright, lattice.flips[0]))):
            for steps, turn in enumerate(lattice.turns):
                angle = f" {360 * steps // len(lattice.turns)}°" * (steps > 0 and kind == "fixed")
                if (way := lattice.moved(side, turn)) not in names:
                    names[way] = title + angle
    return names


def _named(poster: str, lattice: Lattice) -> list[tuple[str, Shape]]:
    """Each name on a poster, with the shape that is drawn under it."""
    named = []
    for band in poster.strip().split("\n\n"):
        titles, *rows = band.splitlines()
        for title in re.finditer(r"(\w+) *", titles + " " * 9):
            picture = [row[title.start() : title.end()] for row in rows]
            named.append((title[1], shape_in(picture, lattice) or ()))
    return named
