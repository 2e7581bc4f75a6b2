"""How the default method decides which numbers of colors to try."""

from math import isqrt
from random import Random

from fourfold.maps.coloring.answers import Coloring, Obstruction, count_colors
from fourfold.maps.coloring.graph import pinned_colors
from fourfold.maps.coloring.greedy import paint
from fourfold.maps.coloring.job import GLANCE, Job
from fourfold.maps.coloring.pace import race, regions_per_beat, relabeled
from fourfold.maps.coloring.painting import Painting
from fourfold.maps.coloring.proofs import impossible
from fourfold.search import Outcome, Search, Solved

SHORT_SEARCH = 500  # beats, beyond what it takes just to cross the map


def color_with_swaps(job: Job) -> Search[Outcome[Coloring]]:
    """Try the number of colors asked for, and close in on the fewest where that is called for."""
    yield from job.prepare()
    attempts, size = Attempts(job), job.first_size
    if size > 4:
        yield from job.look_for_bound(size + 1, GLANCE)
    if job.most and job.bound.witness and job.bound.colors > size:
        return impossible(job.bound.witness)

    if job.most or not job.minimum:
        obstruction = yield from attempts.run(size)
        if obstruction and job.most:
            return (yield from job.refuse(size, obstruction))
        if obstruction:
            yield from job.rule_out(size, obstruction)
    if job.minimum or not job.best:
        yield from attempts.close_in()

    if job.trace:
        yield from attempts.replay()
    return Solved(attempts.best)


class Attempts:
    """Runs of the method with palettes of several sizes. A size always gives the same run."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.mixed = job.bound.colors  # all of these will be used, so shuffling leaves no gap
        self.best_size = 0

    @property
    def best(self) -> Coloring:
        """The best coloring, once a run has succeeded."""
        assert self.job.best
        return self.job.best

    def run(self, size: int) -> Search[Obstruction | None]:
        """Keep a coloring in at most so many colors, or return what prevents one."""
        painting = self._painting(size, trace=False)
        label = self.job.progress(f"Trying {count_colors(size)}")
        obstruction = yield from relabeled(paint(painting, self.job.order, self.mixed), label)
        if not obstruction:
            self.job.keep(painting.colors)
            self.best_size = size
        return obstruction

    def run_with_plenty(self) -> Search[None]:
        """Get a first upper bound. A graph with m borders never needs over sqrt(2m) + 1 colors."""
        job = self.job
        yield from self.run(len(set(job.pins.values())) + isqrt(sum(map(len, job.graph))) + 1)

    def replay(self) -> Search[None]:
        """Yield the steps of the run that gave the best coloring."""
        search = paint(self._painting(self.best_size, trace=True), self.job.order, self.mixed)
        yield from relabeled(search, self.job.progress("Coloring"))

    def close_in(self) -> Search[None]:
        """Bring the bounds together by short searches, and by a long one if they must meet."""
        job = self.job
        if not job.best:
            yield from self.run_with_plenty()
        short = SHORT_SEARCH + 10 * len(job.graph) // regions_per_beat(job.graph)
        # On a map, swaps lower the count sooner than a hunt for large cliques could fail.
        yield from job.look_for_bound(min(self.best.color_count, 4), short)
        yield from race(self._lower_the_count(), beats=short)
        yield from job.look_for_bound(self.best.color_count, short)
        if job.minimum:
            yield from race(self._raise_the_bound(), beats=4 * short)
            yield from self._lower_the_count()

    def _lower_the_count(self) -> Search[None]:
        while self.job.bound.colors < self.best.color_count:
            yield from self._settle(self.best.color_count - 1)

    def _raise_the_bound(self) -> Search[None]:
        while self.job.bound.colors < self.best.color_count - 1:
            yield from self._settle(self.job.bound.colors)

    def _settle(self, size: int) -> Search[None]:
        if obstruction := (yield from self.run(size)):
            yield from self.job.rule_out(size, obstruction)

    def _painting(self, size: int, trace: bool) -> Painting:
        graph, pins, palette = self.job.graph, self.job.pins, self.job.palette(size)
        colors, rng = pinned_colors(graph, pins), Random(self.job.seed)
        return Painting(graph, colors, palette, pins, range(len(graph)), rng, trace)
