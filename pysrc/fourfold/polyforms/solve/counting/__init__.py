"""Count polyominoes without listing them.

By Burnside's lemma, the number of shapes up to some motions is the mean, over
those motions, of the number of fixed shapes that the motion leaves as they are.
"""

from fourfold.core import Progress, Search, Solved, choose, limits, whole_number
from fourfold.polyforms.lattice import HALF_TURN, MIRROR, QUARTER_TURN, SQUARE, TRANSPOSE
from fourfold.polyforms.solve.counting.shares import Count, weighted_sum
from fourfold.polyforms.solve.counting.symmetric import count_symmetric
from fourfold.polyforms.solve.counting.transfer import count_fixed

SORTS = {HALF_TURN: (1, 0.15), QUARTER_TURN: (2, 0.01), MIRROR: (2, 0.25), TRANSPOSE: (2, 0.08)}
"""One motion of each sort: how many it stands for, and roughly how long its count takes,
where the count of all fixed shapes takes 1."""


def counted_degree(n: object, kind: str) -> int:
    """The degree, once it is seen to be one that can be counted."""
    most = choose(limits.COUNTED_DEGREE, kind, "the kind")
    return whole_number(n, f"the degree of {kind} polyominoes to count", 1, most)


def search_count(n: int, kind: str = "free") -> Search[Solved[int]]:
    """Count the polyominoes of n cells.

    >>> from fourfold.core import finish
    >>> finish(search_count(5)).answer
    12
    """
    n, motions = counted_degree(n, kind), SQUARE.motions(kind)
    terms = [(1, count_fixed(n), 1.0)]
    for motion, (times, effort) in SORTS.items():
        if motion in motions:
            terms.append((times, count_symmetric(n, motion), effort))
    return _mean(weighted_sum(terms), len(motions))


def _mean(total: Count, motions: int) -> Search[Solved[int]]:
    try:
        while True:
            yield Progress("Counting shapes", next(total))
    except StopIteration as end:
        return Solved(end.value // motions)
