"""Count polyominoes without listing them.

By Burnside's lemma, the number of shapes up to some motions is the mean, over
those motions, of the number of fixed shapes that the motion leaves as they are.
"""

from collections import Counter

from fourfold.core import Progress, Search, Solved, choose, limits, whole_number
from fourfold.polyforms.shapes import Motion
from fourfold.polyforms.solve.counting.shares import Count, weighted_sum
from fourfold.polyforms.solve.counting.symmetric import (
    DIAGONAL_MIRROR,
    HALF_TURN,
    MIRROR,
    QUARTER_TURN,
    count_symmetric,
)
from fourfold.polyforms.solve.counting.transfer import count_fixed

__all__ = ["counted_degree", "search_count"]

TURNED = Counter({HALF_TURN: 1, QUARTER_TURN: 2})
FLIPPED = Counter({MIRROR: 2, DIAGONAL_MIRROR: 2})
ALIKE: dict[str, Counter[Motion]] = {
    "free": TURNED + FLIPPED,
    "one-sided": TURNED,
    "fixed": Counter(),
}
"""Each kind's motions besides the identity: one of each sort, and how many it stands for."""

EFFORT = {HALF_TURN: 0.15, QUARTER_TURN: 0.01, MIRROR: 0.25, DIAGONAL_MIRROR: 0.08}
"""Roughly how long each count takes, where the count of fixed shapes takes 1."""


def counted_degree(n: object, kind: str) -> int:
    """The degree, once it is seen to be one that can be counted."""
    most = choose(limits.COUNTED_DEGREE, kind, "the kind")
    return whole_number(n, f"the degree of {kind} polyominoes to count", 1, most)


def search_count(n: int, kind: str = "free") -> Search[Solved[int]]:
    """Count the polyominoes of n cells.

    >>> from fourfold.search import finish
    >>> finish(search_count(5)).answer
    12
    """
    return _reported(_burnside(counted_degree(n, kind), ALIKE[kind]))


def _burnside(n: int, motions: Counter[Motion]) -> Count:
    terms = [(times, count_symmetric(n, m), EFFORT[m]) for m, times in motions.items()]
    total = yield from weighted_sum([(1, count_fixed(n), 1.0), *terms])
    return total // (1 + motions.total())


def _reported(count: Count) -> Search[Solved[int]]:
    try:
        while True:
            yield Progress("Counting shapes", next(count))
    except StopIteration as end:
        return Solved(end.value)
