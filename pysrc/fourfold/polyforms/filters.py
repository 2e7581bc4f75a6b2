"""Sift shapes by their holes, their symmetry and their bounding box, a whole array at a time."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, choose, whole_number
from fourfold.core.errors import quoted
from fourfold.polyforms.shapes import FLIPS, MOTIONS, TURNS, Motion
from fourfold.polyforms.solve.bitmaps import Box, Codes, image, spread

Flags: TypeAlias = NDArray[np.bool_]


class Symmetry(NamedTuple):
    """One of the eight classes, by which motions leave its shapes as they are."""

    phrase: str
    half_turn: bool = False
    quarter_turn: bool = False
    mirror: bool = False
    diagonal: bool = False


SYMMETRIES = {
    "none": Symmetry("no symmetry"),
    "mirror": Symmetry("one mirror line along the grid", mirror=True),
    "diagonal": Symmetry("one diagonal mirror line", diagonal=True),
    "half-turn": Symmetry("only half-turn symmetry", half_turn=True),
    "two-mirrors": Symmetry("two mirror lines along the grid", half_turn=True, mirror=True),
    "two-diagonals": Symmetry("two diagonal mirror lines", half_turn=True, diagonal=True),
    "quarter-turn": Symmetry("quarter-turn symmetry but no mirror line", True, True),
    "full": Symmetry("all the symmetry of a square", True, True, True, True),
}


@dataclass(frozen=True)
class Filter:
    """What a shape must be like. A field that is None lets every shape through."""

    holes: bool | None = None
    symmetry: str | None = None
    max_width: int | None = None
    max_height: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.holes, bool | None):
            raise InputError(f"holes must be true or false, not {quoted(self.holes)}")
        if self.symmetry is not None:
            choose(SYMMETRIES, self.symmetry, "the symmetry")
        for side, most in (("width", self.max_width), ("height", self.max_height)):
            if most is not None:
                whole_number(most, f"the greatest {side}", 1, 1000)

    def sift(self, codes: Codes, box: Box, kind: str) -> Codes:
        """The codes that pass. A shape may be turned to fit, if its kind allows."""
        if not any(self._holds(box.after(motion)) for motion in MOTIONS[kind]):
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
    """Whether each shape has this symmetry and no more."""

    def kept_by(*motions: Motion) -> Flags:
        kept = np.zeros(len(codes), dtype=np.bool_)
        for motion in motions:
            if box.after(motion) == box:
                kept |= image(codes, box, motion) == codes
        return kept

    matches: Flags = (
        (kept_by(TURNS[2]) == symmetry.half_turn)
        & (kept_by(TURNS[1]) == symmetry.quarter_turn)
        & (kept_by(*FLIPS[:2]) == symmetry.mirror)
        & (kept_by(*FLIPS[2:]) == symmetry.diagonal)
    )
    return matches
