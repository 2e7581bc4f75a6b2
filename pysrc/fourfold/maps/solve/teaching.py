"""How the backtracking methods decide which numbers of colors to try.

They count upward. A search that fails has retreated from every region, so the steps
of all the tries, played one after another, end in the answer.
"""

from collections.abc import Callable
from random import Random

from fourfold.core import Outcome, Search, Solved, Stopped
from fourfold.maps.solve.answers import Coloring, Obstruction
from fourfold.maps.solve.backtracking import Chooser, InOrder, MostSaturated, backtrack
from fourfold.maps.solve.fewest import Attempts
from fourfold.maps.solve.graph import Palette, pinned_colors
from fourfold.maps.solve.job import Job
from fourfold.maps.solve.orders import left_to_right, most_neighbors_first

BOUND_BEATS = 50


def in_index_order(job: Job) -> Search[Outcome[Coloring]]:
    """Backtrack through the regions as they are numbered."""
    return _count_up(job, lambda colors: InOrder(range(len(colors)), colors))


def by_most_neighbors(job: Job) -> Search[Outcome[Coloring]]:
    """Backtrack, starting with the regions that have the most neighbors."""
    return _count_up(job, lambda colors: InOrder(most_neighbors_first(job.graph), colors))


def from_the_left(job: Job) -> Search[Outcome[Coloring]]:
    """Backtrack across the map from left to right."""
    return _count_up(job, lambda colors: InOrder(left_to_right(job.xs or ()), colors))


def by_saturation(job: Job) -> Search[Outcome[Coloring]]:
    """Backtrack, always taking next the region with the fewest colors left."""
    return _count_up(job, lambda colors: MostSaturated(job.graph, colors))


def _count_up(job: Job, chooser: Callable[[list[int]], Chooser]) -> Search[Outcome[Coloring]]:
    yield from job.prepare()
    yield from job.look_for_bound(len(job.graph), BOUND_BEATS)
    if not job.most:
        yield from Attempts(job).run_with_plenty()  # so that a stop can report both bounds
        yield job.progress("Backtracking")

    size = max(job.bound.colors, 1 if job.minimum else job.first_size)
    size = min(size, job.most or size)
    while True:
        colors = pinned_colors(job.graph, job.pins)
        outcome = yield from backtrack(job.graph, colors, chooser(colors), _choices(job, size))
        if isinstance(outcome, Solved):
            return Solved(job.keep(colors))
        if isinstance(outcome, Stopped):
            return Stopped(outcome.reason, job.best)
        everything = Obstruction(list(range(len(job.graph))), sorted(job.pins))
        if size == job.most:
            return (yield from job.refuse(size, everything))
        yield from job.rule_out(size, everything)
        yield job.progress("Backtracking")
        size += 1


def _choices(job: Job, size: int) -> Callable[[int], Palette]:
    """Each region's colors in the order to try them. Seed 0 keeps the textbook's 0, 1, 2, 3.

    Other seeds rotate, region by region, as many colors as are sure to be used.
    """
    palette, mixed, rng = sorted(job.palette(size)), min(job.bound.colors, size), Random(job.seed)
    turns = [rng.randrange(mixed) if job.seed else 0 for _ in job.graph]
    return lambda r: palette[turns[r] : mixed] + palette[: turns[r]] + palette[mixed:]
