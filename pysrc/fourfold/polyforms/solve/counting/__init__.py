"""Count shapes without listing them.

By Burnside's lemma, the number of shapes up to some motions is the mean, over
those motions, of the number of fixed shapes that the motion leaves as they are.
"""

from collections import Counter

from fourfold.core import Progress, Search, Solved, choose, limits, whole_number
from fourfold.polyforms.lattice import HALF_TURN, MIRROR, QUARTER_TURN, SQUARE, TRANSPOSE, Lattice
from fourfold.polyforms.solve.counting.bulk import count_in_bulk
from fourfold.polyforms.solve.counting.orbits import count_kept
from fourfold.polyforms.solve.counting.shares import Count, Term, weighted_sum
from fourfold.polyforms.solve.counting.symmetric import count_symmetric
from fourfold.polyforms.solve.counting.transfer import count_fixed
from fourfold.polyforms.words import polyforms

SORTS = {HALF_TURN: (1, 0.15), QUARTER_TURN: (2, 0.01), MIRROR: (2, 0.25), TRANSPOSE: (2, 0.08)}
"""One motion of each sort, on squares: how many it stands for, and roughly how long its count
takes, where the count of all fixed shapes takes 1."""


def counted_degree(n: object, kind: str, lattice: Lattice = SQUARE) -> int:
    """The degree, once it is seen to be one that can be counted."""
    most = choose(limits.COUNTED_DEGREE[lattice.name], kind, "the kind")
    return whole_number(n, f"the degree of {kind} {polyforms(lattice)} to count", 1, most)


def search_count(n: int, kind: str = "free", lattice: Lattice = SQUARE) -> Search[Solved[int]]:
    """Count the shapes of n cells.

    >>> from fourfold.core import finish
    >>> finish(search_count(5)).answer
    12
    """
    n, motions = counted_degree(n, kind, lattice), lattice.motions(kind)
    terms: list[Term]
    if lattice is SQUARE:
        terms = [(1, count_fixed(n), 1.0)]
        for motion, (times, effort) in SORTS.items():
            if motion in motions:
                terms.append((times, count_symmetric(n, motion), effort))
    else:
        terms = [(1, count_in_bulk(n, lattice), 1.0)]
        for motion, times in Counter(lattice.conjugates[one] for one in motions[1:]).items():
            terms.append((times, count_kept(n, motion, lattice), 0.03))
    return _mean(weighted_sum(terms), len(motions))


def _mean(total: Count, motions: int) -> Search[Solved[int]]:
    try:
        while True:
            yield Progress("Counting shapes", next(total))
    except StopIteration as end:
        return Solved(end.value // motions)
