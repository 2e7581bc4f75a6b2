"""The lesson of the Map tab: each try, clash and retreat, or each Kempe chain as it swaps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Self, TypedDict

import numpy as np

from fourfold.core import Impossible, InputError, Outcome, Search, Solved, Step
from fourfold.core.lesson import Counters, Lesson, Script
from fourfold.core.limits import TAUGHT_REGIONS
from fourfold.core.wire import Ints
from fourfold.core.words import counted
from fourfold.maps.coloring import Solver, describe_witness, pins_past_limit, solver_for, what_holds
from fourfold.maps.regions import named
from fourfold.maps.scene import MapScene
from fourfold.maps.solve import BLANK, DEFAULT_METHOD, Coloring
from fourfold.maps.solve.graph import pinned_colors
from fourfold.maps.sources import LoadedMap


def _backtracking(order: str, choice: str) -> Script:
    code = (
        choice,
        "for each color not yet tried:",
        "  if a neighbor has it: skip it",
        "  else: take it, and go deeper",
        "if no color is left:",
        "  retreat to the region before",
    )
    return Script(f"Backtracking {order}.", code, {"try": 1, "clash": 2, "place": 3, "retreat": 5})


SCRIPTS = {
    "index": _backtracking("in index order, as the regions come", "take the next region by index"),
    "most-neighbors": _backtracking(
        "with the regions that have the most neighbors first", "take the most-bordered region"
    ),
    "left-to-right": _backtracking("from left to right", "take the leftmost blank region"),
    "dsatur": _backtracking(
        "by DSATUR: the region with the fewest colors left goes next",
        "take the most hemmed-in region",
    ),
    DEFAULT_METHOD: Script(
        "Kempe chains: give each region a free color, and where there is none, swap to free one.",
        (
            "for each region, easiest last:",
            "  if no color is free:",
            "    swap two colors on a chain",
            "  if still none is free:",
            "    solve the patch around it",
            "  give it a free color",
        ),
        {"swap": 2, "recolor": 4, "paint": 5},
    ),
}


class ColorStep(TypedDict):
    """The picture of one step."""

    colors: Ints
    fills: list[str]
    color_names: list[str]
    focus: int | None  # the region in hand
    trying: int | None  # the color that it is trying on
    clash: int | None  # the neighbor that has that color
    chain: list[int]


class MapLesson(Lesson):
    """A map that starts blank but for its pins. It is not balanced, as that takes no steps.

    Steps are of holdings, so all the regions of an owner take a color at once.
    """

    scripts = SCRIPTS
    backtracks = ("retreat", "swap", "recolor")

    def __init__(self, scene: MapScene, loaded: LoadedMap, solver: Solver) -> None:
        self.constraints, self.looks = scene.constraints, scene.looks
        self.method, self.solver = scene.constraints.method, solver
        self.regions, self.noun = loaded.regions, loaded.noun
        self.holdings, self.nodes, self.counted_as = self.regions.holdings, self.regions, self.noun
        if self.regions.owners:
            from fourfold.maps.owners import holdings_map  # few maps have owners

            self.nodes, self.counted_as = holdings_map(self.regions), "owner"
        self.holding_of = np.array(self.holdings.of, dtype=np.intp)
        self.reset()

    @classmethod
    def prepare(
        cls, scene: MapScene, method: str, loaded: LoadedMap | None = None, seed: int = 0
    ) -> Search[Self]:
        loaded, _, constraints = yield from scene.load(loaded)
        if (count := len(loaded.graph)) > TAUGHT_REGIONS:
            raise InputError(
                f"steps are shown for up to {TAUGHT_REGIONS:,} regions, and there are {count:,}"
            )
        if (barred := pins_past_limit(constraints)) is not None:
            raise InputError(describe_witness(loaded.regions, barred.witness, loaded.noun))
        scene = replace(scene, constraints=replace(constraints, method=method))
        solver = yield from solver_for(loaded.regions, scene.constraints)
        return cls(scene, loaded, partial(solver, seed=seed))

    def search(self) -> Search[Outcome[Coloring]]:
        return self.solver(trace=True)

    def reset(self) -> None:
        pins = {self.holdings.of[region]: color for region, color in self.constraints.pins.items()}
        self.colors = pinned_colors(self.holdings.graph, pins)

    def do(self, step: Step) -> None:
        if step.kind not in ("try", "clash"):  # as most steps are
            for region, _, new in self._changes(step):
                self.colors[region] = new

    def undo(self, step: Step) -> None:
        for region, old, new in self._changes(step):
            self.colors[region] = new if step.kind == "swap" else old

    def _changes(self, step: Step) -> Sequence[tuple[int, int, int]]:
        """Each region that a step recolors, with its color before and after."""
        match step:
            case Step("place" | "paint", (region, color, *_)):
                return [(region, BLANK, color)]
            case Step("retreat", (region, color, _)):
                return [(region, color, BLANK)]
            case Step("swap", (chain, a, b)):
                return [(r, self.colors[r], a + b - self.colors[r]) for r in chain]
        return step.data if step.kind == "recolor" else ()

    def tell(self, step: Step) -> str:
        match step:
            case Step("try", (region, color, _)):
                return f"Try color {color} for {self._name(region)}."
            case Step("clash", (region, color, _, other)):
                neighbor = self._name(other)
                return f"A clash: {self._name(region)} borders {neighbor}, which has color {color}."
            case Step("place" | "paint", (region, color, *_)):
                return f"No neighbor has color {color}, so {self._name(region)} takes it."
            case Step("retreat", (region, color, _)):
                return f"A dead end: go back to {self._name(region)} and take off color {color}."
            case Step("swap", (chain, a, b)):
                along = f"{counted(len(chain), self.counted_as)} from {self._name(chain[0])}"
                return f"Swap color {a} and color {b} along a chain of {along}."
        return f"No swap helps, so a search recolors {counted(len(step.data), self.counted_as)}."

    def conclude(self, outcome: Outcome[Coloring]) -> str:
        if isinstance(outcome, Solved):
            used = counted(outcome.answer.color_count, "color")
            regions = counted(len(self.regions.neighbors), self.noun)
            return f"{regions} in {used}, {what_holds(self.regions)}."
        if isinstance(outcome, Impossible):
            return describe_witness(self.regions, outcome.witness, self.noun)
        return outcome.reason

    def picture(self, recent: Sequence[Step]) -> ColorStep:
        kind, data = recent[-1]
        trying = data[1] if kind in ("try", "clash") else None
        several = self._changes(recent[-1]) if kind in ("swap", "recolor") else ()
        count = max(self.constraints.most or 4, max(self.colors, default=0) + 1, (trying or 0) + 1)
        holdings, colors, focus, clash = self.holdings, self.colors, None, None
        chain = holdings.regions_of([holding for holding, _, _ in several])
        if kind in ("try", "clash", "place", "retreat", "paint"):
            focus, *others = held = holdings.regions_of(data[:1])
            if kind == "clash":
                across = ((a, b) for a in held for b in self.regions.neighbors[a])
                focus, clash = next((a, b) for a, b in across if holdings.of[b] == data[3])
            if others:  # The whole holding is outlined, and tries the color on.
                chain, colors = held, colors.copy()
                colors[data[0]] = colors[data[0]] if trying is None else trying
        return {
            "colors": np.array(colors, dtype=np.int32)[self.holding_of],
            "fills": self.looks.paints(count),
            "color_names": self.looks.names(count),
            "focus": focus,
            "trying": trying,
            "clash": clash,
            "chain": chain,
        }

    def counters(self, taken: Mapping[str, int]) -> Counters:
        if self.method == DEFAULT_METHOD:
            colored = len(self.colors) - self.colors.count(BLANK)
            return [("Colored", colored), ("Swaps", taken["swap"]), ("Patches", taken["recolor"])]
        return [
            ("Tries", taken["try"]),
            ("Clashes", taken["clash"]),
            ("Retreats", taken["retreat"]),
            ("Depth", taken["place"] - taken["retreat"]),
        ]

    def _name(self, region: int) -> str:
        return named(self.nodes, [region], self.noun)
