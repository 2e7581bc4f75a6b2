"""The symmetry classes of each grid. A shape's class is the group of the motions that keep it.

A group is given by words, each a product of motions that have a letter. On a flat grid, R is the
least turn and M swaps left and right. Among cubes, X, Y and Z each reverse an axis, N swaps
x with y, and T turns a third of the way around a cube's long diagonal.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.polyforms.grids import CUBE, HEX, KING, TRIANGLE, group
from fourfold.polyforms.lattice import SQUARE, Lattice, Motion


class Symmetry(NamedTuple):
    """One class: what its shapes are said to have, and the words that make its group."""

    phrase: str
    words: str = ""


OF_SQUARES = {
    "none": Symmetry("no symmetry"),
    "mirror": Symmetry("one mirror line along the grid", "M"),
    "diagonal": Symmetry("one diagonal mirror line", "MR"),
    "half-turn": Symmetry("only half-turn symmetry", "RR"),
    "two-mirrors": Symmetry("two mirror lines along the grid", "M RR"),
    "two-diagonals": Symmetry("two diagonal mirror lines", "MR RR"),
    "quarter-turn": Symmetry("quarter-turn symmetry but no mirror line", "R"),
    "full": Symmetry("all the symmetry of a square", "M R"),
}
OF_HEXAGONS = {
    "none": Symmetry("no symmetry"),
    "mirror": Symmetry("one mirror line along a row", "MR"),
    "diagonal": Symmetry("one mirror line across a row", "M"),
    "half-turn": Symmetry("only half-turn symmetry", "RRR"),
    "two-mirrors": Symmetry("two mirror lines", "M RRR"),
    "third-turn": Symmetry("only third-turn symmetry", "RR"),
    "three-mirrors": Symmetry("three mirror lines along the rows", "MR RR"),
    "three-diagonals": Symmetry("three mirror lines across the rows", "M RR"),
    "sixth-turn": Symmetry("sixth-turn symmetry but no mirror line", "R"),
    "full": Symmetry("all the symmetry of a hexagon", "M R"),
}
OF_CUBES = {
    "none": Symmetry("no symmetry"),
    "mirror": Symmetry("one mirror along the grid", "X"),
    "diagonal": Symmetry("one diagonal mirror", "N"),
    "center": Symmetry("only a center of symmetry", "XYZ"),
    "half-turn": Symmetry("only a half turn along the grid", "XY"),
    "diagonal-half-turn": Symmetry("only a diagonal half turn", "NZ"),
    "third-turn": Symmetry("only third-turn symmetry", "T"),
    "quarter-turn": Symmetry("only quarter-turn symmetry", "NX"),
    "two-mirrors": Symmetry("two mirrors along the grid", "X Y"),
    "two-diagonals": Symmetry("two diagonal mirrors", "N XY"),
    "mirror-and-diagonal": Symmetry("a mirror along the grid and a diagonal one", "N Z"),
    "three-mirrors": Symmetry("three mirrors along the grid", "X Y Z"),
    "three-diagonals": Symmetry("three diagonal mirrors", "T N"),
    "c2h": Symmetry("a center and a mirror along the grid", "XY Z"),
    "c2h-diagonal": Symmetry("a center and a diagonal mirror", "N XYZ"),
    "d2": Symmetry("three half turns along the grid", "XY YZ"),
    "d2-diagonal": Symmetry("three half turns, two of them diagonal", "XY NZ"),
    "s4": Symmetry("only a mirrored quarter turn", "NXZ"),
    "s6": Symmetry("a center and a third turn", "T XYZ"),
    "d3": Symmetry("a third turn and three half turns", "T NXYZ"),
    "d4": Symmetry("a quarter turn and four half turns", "NX YZ"),
    "c4v": Symmetry("the symmetry of a square pyramid", "N X"),
    "c4h": Symmetry("a center and a quarter turn", "NX Z"),
    "d2d": Symmetry("three half turns and two diagonal mirrors", "N YZ"),
    "d2d-diagonal": Symmetry("three half turns and two mirrors along the grid", "NXZ X"),
    "d2h-diagonal": Symmetry("three mirrors, two of them diagonal", "N XY Z"),
    "d3d": Symmetry("a center and three diagonal mirrors", "T N XYZ"),
    "d4h": Symmetry("the symmetry of a square prism", "N X Z"),
    "t": Symmetry("only the turns of a tetrahedron", "T XY"),
    "th": Symmetry("a center and the turns of a tetrahedron", "T X"),
    "td": Symmetry("all the symmetry of a tetrahedron", "T N XY"),
    "o": Symmetry("only the turns of a cube", "T NX"),
    "full": Symmetry("all the symmetry of a cube", "T N X"),
}
SYMMETRIES = {
    SQUARE: OF_SQUARES,
    HEX: OF_HEXAGONS,
    TRIANGLE: OF_HEXAGONS,
    CUBE: OF_CUBES,
    KING: OF_SQUARES,
}
IN_SPACE = {
    "X": Motion(((-1, 0, 0), (0, 1, 0), (0, 0, 1)), (0, 0, 0)),
    "Y": Motion(((1, 0, 0), (0, -1, 0), (0, 0, 1)), (0, 0, 0)),
    "Z": Motion(((1, 0, 0), (0, 1, 0), (0, 0, -1)), (0, 0, 0)),
    "N": Motion(((0, 1, 0), (1, 0, 0), (0, 0, 1)), (0, 0, 0)),
    "T": Motion(((0, 1, 0), (0, 0, 1), (1, 0, 0)), (0, 0, 0)),
}


@cache
def signature(name: str, lattice: Lattice) -> Counter[Motion]:
    """How many motions of each sort a class has. No two classes of one grid have the same."""
    letters = IN_SPACE if lattice is CUBE else {"R": lattice.turns[1], "M": lattice.mirror}
    words = SYMMETRIES[lattice][name].words.split()
    products = (reduce(Motion.then, (letters[letter] for letter in word)) for word in words)
    return Counter(lattice.conjugates[motion] for motion in group(lattice.turns[0], *products))


def in_class(
    name: str, lattice: Lattice, keeps: Callable[[Motion], NDArray[np.bool_]]
) -> NDArray[np.bool_]:
    """Which shapes have this symmetry and no more, given which of them each motion `keeps`."""
    counts: dict[Motion, NDArray[np.uint8]] = {}
    for motion in lattice.motions()[1:]:
        sort = lattice.conjugates[motion]
        counts[sort] = counts.get(sort, 0) + keeps(motion).view(np.uint8)
    wanted = signature(name, lattice)
    matches: NDArray[np.bool_] = np.all([counts[sort] == wanted[sort] for sort in counts], axis=0)
    return matches
