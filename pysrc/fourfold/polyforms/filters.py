"""Sift shapes by their holes, their symmetry and their bounding box, a whole array at a time."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import whole_number
from fourfold.core.fields import read_flag
from fourfold.core.options import option
from fourfold.core.workspace import typed
from fourfold.polyforms.lattice import HALF_TURN, MIRROR, QUARTER_TURN, SQUARE, TRANSPOSE, Motion
from fourfold.polyforms.solve.bitmaps import Box, Codes, image, spread

Flags: TypeAlias = NDArray[np.bool_]


class Symmetry(NamedTuple):
    """One of the eight classes, and the sorts of motion that leave its shapes as they are."""

    phrase: str
    kept_by: tuple[Motion, ...] = ()


SORTS = (HALF_TURN, QUARTER_TURN, MIRROR, TRANSPOSE)
SYMMETRIES = {
    "none": Symmetry("no symmetry"),
    "mirror": Symmetry("one mirror line along the grid", (MIRROR,)),
    "diagonal": Symmetry("one diagonal mirror line", (TRANSPOSE,)),
    "half-turn": Symmetry("only half-turn symmetry", (HALF_TURN,)),
    "two-mirrors": Symmetry("two mirror lines along the grid", (HALF_TURN, MIRROR)),
    "two-diagonals": Symmetry("two diagonal mirror lines", (HALF_TURN, TRANSPOSE)),
    "quarter-turn": Symmetry("quarter-turn symmetry but no mirror line", (HALF_TURN, QUARTER_TURN)),
    "full": Symmetry("all the symmetry of a square", SORTS),
}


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
        "Keep only shapes of this class.",
        choices={name: one.phrase.capitalize() for name, one in SYMMETRIES.items()},
    )
    max_width: int | None = _greatest("width")
    max_height: int | None = _greatest("height")

    def sift(self, codes: Codes, box: Box, kind: str) -> Codes:
        """The codes that pass. A shape may be turned to fit, if its kind allows."""
        if not any(self._holds(box.after(motion)) for motion in SQUARE.motions(kind)):
            return codes[:0]
        if self.symmetry is not None:
            codes = codes[has_symmetry(codes, box, SYMMETRIES[self.symmetry])]
        if self.holes is not None:
            codes = codes[has_hole(codes, box) == self.holes]
        return codes

    def describe(self) -> str:
        """The words that follow "polyominoes".

        >>> Filter(holes=False, symmetry="none", max_width=3, max_height=4).describe()
        'with no hole and no symmetry, within 3 × 4'
        """
        traits = [] if self.holes is None else ["a hole" if self.holes else "no hole"]
        traits += [SYMMETRIES[self.symmetry].phrase] if self.symmetry else []
        phrases = ["with " + " and ".join(traits)] if traits else []
        if self.max_width and self.max_height:
            phrases.append(f"within {self.max_width} × {self.max_height}")
        elif self.max_width or self.max_height:
            side = "width" if self.max_width else "height"
            phrases.append(f"within a {side} of {self.max_width or self.max_height}")
        return ", ".join(phrases)

    def _holds(self, box: Box) -> bool:
        width, height = box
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


def has_symmetry(codes: Codes, box: Box, symmetry: Symmetry) -> Flags:
    """Whether each shape has this symmetry and no more. A mirror line may run either way."""
    matches = np.ones(len(codes), dtype=np.bool_)
    for sort in SORTS:
        kept = np.zeros(len(codes), dtype=np.bool_)
        for motion in (sort, sort.then(HALF_TURN)) if sort in SQUARE.flips else (sort,):
            if box.after(motion) == box:
                kept |= image(codes, box, motion) == codes
        matches &= kept == (sort in symmetry.kept_by)
    return matches
