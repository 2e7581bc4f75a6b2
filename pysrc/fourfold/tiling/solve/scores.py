"""Proof that a mix of pieces is wrong for a board: they score more than any cover of it can.

Give each piece a score. One pass over the diagram of all covers finds the highest that any has,
with as many of each piece as it likes. If the pieces to place score more, they cannot cover it.

To find such scores, take each cover's numbers of copies as a point. We keep a blend of those
points, and move it ever nearer to the mix that is asked for (Gilbert's algorithm, 1966). The
copies that the blend still lacks are the next scores to try. If it comes to lack nothing, no
scores will do, though there may still be no tiling.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, fsum
from operator import mul
from typing import NamedTuple, TypeAlias

from fourfold.core import Impossible, Search, Solved, Stopped
from fourfold.core.errors import quoted
from fourfold.tiling.puzzle import Piece, Placement, blocked
from fourfold.tiling.solve.beam.course import Course
from fourfold.tiling.solve.beam.diagram import search_diagram
from fourfold.tiling.solve.beam.sweep import TOO_WIDE
from fourfold.tiling.solve.copies import Stock, needed_area
from fourfold.tiling.solve.placements import Region

MOST_ROUNDS = 60
NEAR = 0.01  # copies
TOP_SCORES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 50, 100, 1000)  # plainest first
UNPROVED: Stopped[None] = Stopped("No scores rule out these pieces.")

Decision: TypeAlias = Solved[list[Placement] | None] | Impossible | Stopped[None]


class Trial(NamedTuple):
    """Some scores, with the copies in the cover that scores most and the mix that scores least."""

    scores: list[int]
    cover: list[int]
    mix: list[Fraction]

    @property
    def most(self) -> int:
        return sum(score * copies for score, copies in zip(self.scores, self.cover))

    @property
    def least(self) -> int:
        return ceil(sum(score * copies for score, copies in zip(self.scores, self.mix)))

    @property
    def is_proof(self) -> bool:
        return self.most < self.least


def search_scores(course: Course, pieces: Sequence[Piece], most_arcs: int) -> Search[Decision]:
    """The reason from the plainest scores that are found, or None if nothing covers the board."""
    region, diagram = course.region, (yield from search_diagram(course, most_arcs))
    if diagram is None:
        return TOO_WIDE
    if not diagram.has_cover:
        return Solved(None)

    def tried(lack: list[float], top: int) -> Search[Trial]:
        scores = _rounded(lack, region.stock, top)
        return Trial(scores, (yield from diagram.search_best(scores)), _lowest_mix(region, scores))

    lack = _shortfall((yield from tried([0.0] * len(region.stock), 0)))
    for _ in range(MOST_ROUNDS):
        if max(map(abs, lack)) < NEAR:
            break
        trial = yield from tried(lack, TOP_SCORES[-1])
        if trial.is_proof:
            for top in TOP_SCORES:
                if (plain := (yield from tried(lack, top))).is_proof:
                    return _reason(plain, region.stock, pieces)
        lack = _nearest_zero(lack, _shortfall(trial))
    return UNPROVED


def _lowest_mix(region: Region, scores: list[int]) -> list[Fraction]:
    """The least of each piece, and then the spares of lowest score per cell, cut to fit."""
    stock, slack = region.stock, len(region.cells) - needed_area(region.stock)
    mix = [Fraction(piece.least) for piece in stock]
    for k in sorted(range(len(stock)), key=lambda k: Fraction(scores[k], stock[k].size)):
        area = min(slack, (stock[k].most - stock[k].least) * stock[k].size)
        mix[k] += Fraction(area, stock[k].size)
        slack -= area
    return mix


def _shortfall(trial: Trial) -> list[float]:
    return [float(asked - used) for asked, used in zip(trial.mix, trial.cover)]


def _rounded(lack: list[float], stock: Sequence[Stock], top: int) -> list[int]:
    """Whole scores from 0 to `top`. All covers have one area, so a point for each cell is free."""
    lowest = min(each / piece.size for each, piece in zip(lack, stock))
    raised = [(each - lowest * piece.size) * bool(piece.most) for each, piece in zip(lack, stock)]
    return [round(top * each / max(*raised, NEAR)) for each in raised]


def _nearest_zero(start: list[float], end: list[float]) -> list[float]:
    """The point of a segment that is nearest the origin.

    >>> _nearest_zero([1.0, 1.0], [1.0, -3.0])
    [1.0, 0.0]
    """
    step = [b - a for a, b in zip(start, end)]
    share = -fsum(map(mul, start, step)) / (fsum(map(mul, step, step)) or 1)
    return [a + min(max(share, 0), 1) * along for a, along in zip(start, step)]


def _reason(trial: Trial, stock: Sequence[Stock], pieces: Sequence[Piece]) -> Impossible:
    scored = sorted((k for k, s in enumerate(trial.scores) if s), key=lambda k: -trial.scores[k])
    *first, last = [f"{trial.scores[k]:,} for each {quoted(pieces[k].name)}" for k in scored]
    exact = all(piece.least == piece.most for piece in stock)
    return blocked(
        f"Score {', '.join(first)}{' and ' if first else ''}{last}. The pieces to place score "
        f"{'' if exact else 'at least '}{trial.least:,}, but no mix of their shapes that covers "
        f"the board scores more than {trial.most:,}.",
        "search",
        pieces=scored,
    )
