"""Sift shapes by their holes, their symmetry and their bounding box, a whole array at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import permutations
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, choose, whole_number
from fourfold.core.fields import read_flag, read_text
from fourfold.core.options import option
from fourfold.core.workspace import typed
from fourfold.polyforms.grids import CUBE, HEX, KING, TRIANGLE
from fourfold.polyforms.lattice import SQUARE, Lattice, Motion
from fourfold.polyforms.solve.bitmaps import Box, Codes, image, spread
from fourfold.polyforms.solve.blocks import (
    Block,
    Strings,
    bytes_of,
    coordinates_of,
    keys_after,
    neighbors_in,
)
from fourfold.polyforms.solve.listing import Shelf
from fourfold.polyforms.symmetries import SYMMETRIES, in_class
from fourfold.polyforms.words import polyforms

Flags: TypeAlias = NDArray[np.bool_]


def unfit(lattice: Lattice) -> dict[str, str]:
    """The filters that make no sense on a grid, and why."""
    if lattice in (HEX, TRIANGLE):
        return dict.fromkeys(("max_width", "max_height"), "their rows slant, so no box fits them")
    return {"holes": "a cavity takes 11 cubes, and the lists end before"} if lattice is CUBE else {}


def _greatest(side: str) -> int | None:
    return option(
        None,
        f"Fits a {side} of",
        f"Keep only shapes that fit this {side}.",
        read=lambda most: whole_number(typed(most), f"the greatest {side}", 1, 1000),
        metavar=side[0].upper(),
    )


@dataclass(frozen=True)
class Filter:
    """What a shape must be like. A field that is None lets every shape through."""

    holes: bool | None = option(
        None,
        "Holes",
        "Keep only shapes with a hole, or without.",
        choices={None: "Any", True: "With", False: "Without"},
        read=read_flag,
        flag="--holes/--no-holes",
    )
    symmetry: str | None = option(
        None,
        "Symmetry",
        "Keep only shapes of this class, such as none, mirror, diagonal, half-turn or full.",
        read=lambda name: read_text(name).lower(),
        metavar="CLASS",
    )
    max_width: int | None = _greatest("width")
    max_height: int | None = _greatest("height")

    def require(self, lattice: Lattice) -> None:
        """Refuse what cannot be asked on this grid."""
        for name, why in unfit(lattice).items():
            if getattr(self, name) is not None:
                trait = name.removeprefix("max_")
                raise InputError(f"{polyforms(lattice)} cannot be filtered by {trait}: {why}")
        if self.symmetry is not None:
            choose(SYMMETRIES[lattice], self.symmetry, f"the symmetry of {polyforms(lattice)}")

    def sift(self, shelf: Shelf, kind: str, lattice: Lattice = SQUARE) -> NDArray[Any]:
        """The codes that pass. A shape may be turned to fit, if its kind allows."""
        box, codes = shelf
        if not any(map(self._holds, [box.sides] if kind == "fixed" else permutations(box.sides))):
            return codes[:0]
        if self.symmetry is not None:
            codes = codes[in_class(self.symmetry, lattice, _keeper(Shelf(box, codes), lattice))]
        if self.holes is not None:
            holed = has_hole(codes, box) if isinstance(box, Box) else _encloses(codes, box, lattice)
            codes = codes[holed == self.holes]
        return codes

    def describe(self, lattice: Lattice = SQUARE) -> str:
        """The words that follow "polyominoes".

        >>> Filter(holes=False, symmetry="none", max_width=3, max_height=4).describe()
        'with no hole and no symmetry, within 3 × 4'
        """
        traits = [] if self.holes is None else ["a hole" if self.holes else "no hole"]
        traits += [SYMMETRIES[lattice][self.symmetry].phrase] if self.symmetry else []
        phrases = ["with " + " and ".join(traits)] if traits else []
        if self.max_width and self.max_height:
            phrases.append(f"within {f'{self.max_width} × ' * (lattice.axes - 1)}{self.max_height}")
        elif self.max_width or self.max_height:
            side = "width" if self.max_width else "height"
            phrases.append(f"within a {side} of {self.max_width or self.max_height}")
        return ", ".join(phrases)

    def _holds(self, sides: tuple[int, ...]) -> bool:
        """The height is the last side. Among cubes, the width holds for both of the others."""
        width, height = max(sides[:-1]), sides[-1]
        return width <= (self.max_width or width) and height <= (self.max_height or height)


NO_FILTER = Filter()


def has_hole(codes: Codes, box: Box) -> Flags:
    """Whether some empty cell stays dry when water floods in from the rim of the box.

    Water crosses edges only, so a hole that is closed at a corner counts.
    """
    rim = box.row(0) | box.row(box.height - 1) | box.column(0) | box.column(box.width - 1)
    empty = ~codes & np.uint64(2 ** (box.width * box.height) - 1)
    wet = empty & rim
    while (flooded := spread(wet, box) & empty & ~wet).any():
        wet |= flooded
    dry: Flags = wet != empty
    return dry


def _encloses(codes: Strings, block: Block, lattice: Lattice) -> Flags:
    """The same flood on any grid, with a row for each cell and a last one for the outside."""
    neighbors = neighbors_in(block, SQUARE if lattice is KING else lattice)
    dry = np.ones((len(neighbors), len(codes)), dtype=np.bool_)
    dry[bytes_of(codes).T, np.arange(len(codes))] = False
    wet = np.zeros((len(neighbors) + 1, len(codes)), dtype=np.bool_)
    wet[-1] = True
    while (flooded := wet[neighbors].any(axis=1) & dry).any():
        wet[:-1] |= flooded
        dry &= ~flooded
    return np.asarray(dry.any(axis=0))


def _keeper(shelf: Shelf, lattice: Lattice) -> Callable[[Motion], Flags]:
    """A test of which shapes a motion leaves as they are."""
    box, codes = shelf
    if isinstance(box, Box):
        never = np.zeros(len(codes), dtype=np.bool_)
        return lambda way: image(codes, box, way) == codes if box.after(way) == box else never
    shapes = coordinates_of(codes, box)
    own = keys_after(shapes, lattice.turns[0], lattice)
    return lambda way: (keys_after(shapes, way, lattice) == own).all(axis=0)
