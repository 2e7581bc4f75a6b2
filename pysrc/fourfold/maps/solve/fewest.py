"""How the default method decides which numbers of colors to try."""

from math import isqrt
from random import Random

from fourfold.core import Outcome, Progress, Search, Solved, Step, Stopped
from fourfold.core.words import counted
from fourfold.maps.solve.bounds import lower_bound
from fourfold.maps.solve.dsatur import dsatur
from fourfold.maps.solve.exhaustive import can_be_colored
from fourfold.maps.solve.graph import Coloring, Obstruction, pinned_colors
from fourfold.maps.solve.greedy import paint
from fourfold.maps.solve.instance import GLANCE, Instance
from fourfold.maps.solve.kempe import PartialColoring
from fourfold.maps.solve.orders import smallest_last
from fourfold.maps.solve.pace import race, regions_per_beat, relabeled
from fourfold.maps.solve.planarity import is_planar
from fourfold.maps.solve.proofs import impossible
from fourfold.maps.solve.reduction import reduce_map
from fourfold.maps.solve.tabu import squeeze

# In beats, beyond what it takes just to cross the map.
QUICK_SEARCH = 50
SHORT_SEARCH = 500
LARGE = 5000  # regions, in a map that is reduced before it is colored
SMALL = 200  # regions, in a graph whose every coloring may be worth trying


def color_with_swaps(instance: Instance) -> Search[Outcome[Coloring]]:
    """Try the number of colors asked for, and close in on the fewest where that is called for."""
    is_plain = instance.first_size == 4 and not instance.pins
    if is_plain and len(instance.graph) >= LARGE and (found := (yield from _reduced(instance))):
        return Solved(found)
    yield from instance.prepare()
    attempts, size = Attempts(instance), instance.first_size
    if size > 4:
        yield from instance.look_for_bound(size + 1, GLANCE)
    if instance.most and instance.bound.witness and instance.bound.colors > size:
        return impossible(instance.bound.witness)
    if instance.most and (obstruction := (yield from attempts.run(size))):
        return (yield from instance.refuse(size, obstruction))
    if instance.minimum:
        yield from attempts.close_in()
    elif not instance.most:
        yield from attempts.look_for_four()
    if instance.trace:
        yield from attempts.replay()
    if instance.minimum or attempts.has_settled(size):
        return Solved(attempts.best)
    colors = counted(size, "color")
    reason = f"The search neither found {colors} nor ruled them out, and this graph is not planar."
    return Stopped(reason, attempts.best)


def _reduced(instance: Instance) -> Search[Coloring | None]:
    """Four colors for a map that needs them, if the kernel that it reduces to soon gets four."""
    bound = yield from lower_bound(instance.graph, range(len(instance.graph)), 4, GLANCE // 2)
    if bound.colors != 4 or not (reduction := (yield from reduce_map(instance.graph))).rounds:
        return None
    kernel = Instance(reduction.kernel, 4, False, {}, None, instance.seed, False, bound=bound)
    kernel.order, attempts = (yield from smallest_last(kernel.graph)), Attempts(kernel)
    search = relabeled(attempts.run(4), Progress("Coloring"))
    yield from race(search, beats=QUICK_SEARCH + 10 * attempts.crossing)
    if not kernel.best:
        return None
    colors = reduction.colors(kernel.best.colors)
    for region in reduction.order() if instance.trace else ():
        yield Step("paint", (region, colors[region]))
    return Coloring(tuple(colors), *bound)


class Attempts:
    """Runs of the method with palettes of several sizes. A size always gives the same run."""

    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self.mixed = instance.bound.colors  # all of these will be used, so shuffling leaves no gap
        self.best_size = 0  # of the run that the best coloring began as; 0 if it began with DSATUR
        self.later_steps: list[Step] = []  # that led from there to the best coloring
        stride = regions_per_beat(instance.graph)
        self.crossing = 1 + len(instance.graph) // stride  # beats to visit every region
        self.short = SHORT_SEARCH + 10 * self.crossing
        self.rng = Random(instance.seed)

    @property
    def best(self) -> Coloring:
        """The best coloring, once a run has succeeded."""
        assert self.instance.best
        return self.instance.best

    def run(self, size: int) -> Search[Obstruction | None]:
        """Keep a coloring in at most so many colors, or return what prevents one."""
        partial = self._partial(size, trace=False)
        label = self.instance.progress(f"Trying {counted(size, 'color')}")
        obstruction = yield from relabeled(paint(partial, self.instance.order, self.mixed), label)
        if not obstruction:
            self.instance.keep(partial.colors)
            self.best_size, self.later_steps = size, []
        return obstruction

    def run_with_plenty(self) -> Search[None]:
        """Get a first upper bound. A graph with m borders never needs over sqrt(2m) + 1 colors."""
        instance = self.instance
        yield from self.run(
            len(set(instance.pins.values())) + isqrt(sum(map(len, instance.graph))) + 1
        )

    def replay(self) -> Search[None]:
        """Yield the steps that gave the best coloring."""
        if self.best_size:
            search = paint(
                self._partial(self.best_size, trace=True), self.instance.order, self.mixed
            )
            yield from relabeled(search, self.instance.progress("Coloring"))
        yield from self.later_steps

    def has_settled(self, size: int) -> bool:
        """Whether so many colors have been found, or shown to be too few."""
        instance = self.instance
        return instance.bound.colors > size or bool(
            instance.best and instance.best.color_count <= size
        )

    def look_for_four(self) -> Search[None]:
        """Find four colors, or as few more as a bounded search can. On a planar map, find four."""
        instance, size = self.instance, self.instance.first_size
        yield from race(self._settle(size), beats=QUICK_SEARCH + 10 * self.crossing)
        if instance.best:
            return
        yield from self.run_with_plenty()  # so that a stop has something to show
        if not self.has_settled(size):
            label = instance.progress("Testing whether the map is planar")
            if (yield from relabeled(is_planar(instance.graph), label)):
                yield from self._settle(size)
        if self.best.color_count > size:
            yield from self._narrow(goal=size)
        if not self.has_settled(size):
            yield from race(self._settle(size), beats=self.short)

    def close_in(self) -> Search[None]:
        """Bring the bounds together by short searches, and then by one as long as it takes."""
        instance = self.instance
        if not instance.best:
            yield from self.run_with_plenty()
        yield from self._narrow(goal=1)
        while (count := self.best.color_count) > instance.bound.colors:
            proofs = [self._settle(count - 1)]
            if instance.bound.colors < count - 1:
                proofs.append(self._settle(instance.bound.colors))
            if len(instance.graph) <= SMALL:
                proofs += [self._exhaust(count - 1)] * 2
            yield from race(*self._local_searches(), *proofs)

    def _narrow(self, goal: int) -> Search[None]:
        """Lower the count toward `goal` and raise the bound, each by short searches."""
        instance = self.instance

        def has_room() -> bool:
            return self.best.color_count > max(goal, instance.bound.colors)

        def lower_by_swaps() -> Search[None]:
            while has_room():
                yield from self._settle(self.best.color_count - 1)

        # On a map, swaps lower the count sooner than a hunt for large cliques could fail.
        yield from instance.look_for_bound(min(self.best.color_count, 4), self.short)
        yield from race(lower_by_swaps(), beats=QUICK_SEARCH + 4 * self.crossing)
        if has_room():
            yield from self._try_dsatur()
            yield from instance.look_for_bound(self.best.color_count, QUICK_SEARCH)
        while has_room():
            count, searches = self.best.color_count, self._local_searches(goal)
            yield from race(*searches, self._settle(count - 1), beats=self.short // 4)
            if self.best.color_count == count:
                yield from instance.look_for_bound(count, self.short)
                break

    def _local_searches(self, goal: int = 1) -> list[Search[None]]:
        """Racers for one color fewer, which get four turns in each lap.

        A bound that is near gets two of them. If the graph was built around so few colors,
        those are often easier to find than one more.
        """
        count, bound = self.best.color_count, max(goal, self.instance.bound.colors)
        fewer = self._squeeze(count - 1)
        leap = self._squeeze(bound) if count / 2 <= bound < count - 1 else fewer
        return [fewer, leap, fewer, leap]

    def _try_dsatur(self) -> Search[None]:
        instance, label = self.instance, self.instance.progress("Coloring greedily")
        palette = instance.palette(len(instance.graph))
        pins = {region: palette.index(color) for region, color in instance.pins.items()}
        chosen = yield from relabeled(dsatur(instance.graph, pins), label)
        places = pins | chosen
        if len(set(places.values())) < self.best.color_count:
            instance.keep([palette[places[region]] for region in range(len(instance.graph))])
            self.best_size = 0
            self.later_steps = [Step("paint", (r, palette[place])) for r, place in chosen.items()]

    def _squeeze(self, size: int) -> Search[None]:
        instance, before = self.instance, self.best.colors
        palette = instance.palette(size)
        used = [*dict.fromkeys([*sorted(set(instance.pins.values())), *sorted(set(before))])]
        place = {color: index for index, color in enumerate(used)}
        pins = {region: place[color] for region, color in instance.pins.items()}
        search = squeeze(instance.graph, [place[color] for color in before], pins, size, self.rng)
        label = instance.progress(f"Trying {counted(len(palette), 'color')}")
        after = [palette[index] for index in (yield from relabeled(search, label))]
        instance.keep(after)
        changes = [(r, old, new) for r, (old, new) in enumerate(zip(before, after)) if old != new]
        self.later_steps.append(Step("recolor", tuple(changes)))

    def _exhaust(self, size: int) -> Search[None]:
        """Show that so many colors are too few, pins or none. If they are not, others find them."""
        instance, label = self.instance, self.instance.progress(f"Trying {counted(size, 'color')}")
        if (yield from relabeled(can_be_colored(instance.graph, size), label)):
            yield from self._settle(size)
        else:
            yield from instance.rule_out(size, Obstruction(list(range(len(instance.graph))), []))

    def _settle(self, size: int) -> Search[None]:
        if obstruction := (yield from self.run(size)):
            yield from self.instance.rule_out(size, obstruction)

    def _partial(self, size: int, trace: bool) -> PartialColoring:
        graph, pins, palette = self.instance.graph, self.instance.pins, self.instance.palette(size)
        colors, rng = pinned_colors(graph, pins), Random(self.instance.seed)
        return PartialColoring(graph, colors, palette, pins, range(len(graph)), rng, trace)
