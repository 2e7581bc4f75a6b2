"""A map's colors, kept proper and true to their pins through every edit; and the answer."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from zlib import crc32

import numpy as np

from fourfold.core import (
    Impossible,
    Outcome,
    Search,
    Solved,
    Stopped,
    answer_in,
    limited,
    reporting,
)
from fourfold.core.words import counted
from fourfold.maps.check import ColoringReport, check_coloring
from fourfold.maps.coloring import (
    describe_bounds,
    describe_shares,
    describe_witness,
    pins_past_limit,
    search_colors,
    shares_of,
    what_holds,
)
from fourfold.maps.regions import Map, named
from fourfold.maps.scene import Constraints
from fourfold.maps.sites.tiles import Change
from fourfold.maps.solve import BLANK, DEFAULT_METHOD, METHODS, Coloring, Witness, repair
from fourfold.maps.sources import LayerMap, LoadedMap
from fourfold.maps.workspace.update import MapUpdate

PROOF_SECONDS = 10
BACKTRACKING_SECONDS = 4


class LiveColoring:
    """Each method that changes a few colors returns the regions that it changed."""

    colors: list[int]
    proper: bool
    _in_use: set[int] | None

    def __init__(self, loaded: LoadedMap, constraints: Constraints, colors: list[int]) -> None:
        self.loaded, self.constraints = loaded, constraints
        self.outcome: Outcome[Coloring] | None = None  # of the last search for these constraints
        self.set_colors(colors or [BLANK] * len(loaded.graph))

    @property
    def blank(self) -> bool:
        """Whether no region has a color."""
        return not self.proper and all(color == BLANK for color in self.colors)

    @property
    def in_use(self) -> set[int]:
        """The colors on the map. A drag keeps this up, and so never has to read them all."""
        if self._in_use is None:
            self._in_use = set(self.colors)
        return self._in_use

    @property
    def palette(self) -> int:
        """How many colors an edit may draw on."""
        used = max([BLANK, *self.in_use, *self.constraints.pins.values()]) + 1
        return max(
            used, 1 if self.constraints.minimum and self.proper else self.constraints.most or 4
        )

    def bare(self) -> Map:
        """The map for uses that need no outlines, which take time to gather from sites."""
        loaded = self.loaded
        return loaded.regions if isinstance(loaded, LayerMap) else Map(loaded.graph, None)

    def report(self) -> ColoringReport:
        """What is wrong with the colors, if anything."""
        return check_coloring(self.loaded.graph, self.colors, self.bare().owners)

    def fellows(self, region: int) -> list[int]:
        """The regions that must have this one's color, itself among them."""
        return self.bare().holdings.fellows(region)

    def is_pinned(self, region: int) -> bool:
        """Whether a pin holds it, or another region of its owner."""
        return not self.constraints.pins.keys().isdisjoint(self.fellows(region))

    def name(self, *regions: int) -> str:
        """Some regions, as the start of a sentence."""
        return named(self.bare(), regions, self.loaded.noun, first=True)

    def constrain(self, **changes: Any) -> None:
        """Change what is asked, and not yet the colors."""
        self.constraints, self.outcome = replace(self.constraints, **changes), None

    def search(self, constraints: Constraints) -> Search[Outcome[Coloring]]:
        """Look for a coloring. Another set of colors to start from gives another one."""
        if (barred := pins_past_limit(constraints)) is not None:
            return barred
        seed = crc32(np.array(self.colors, dtype="<i4").tobytes())
        search = search_colors(self.loaded.regions, constraints, seed)
        if constraints.method != DEFAULT_METHOD:
            search = reporting(search, lambda progress: progress._replace(task="Backtracking"))
            return (yield from limited(search, BACKTRACKING_SECONDS))
        return (yield from limited(search, PROOF_SECONDS if constraints.minimum else None))

    def recolor(self) -> Search[list[str]]:
        """Color the map otherwise than it is now. Says so if the chosen method gave up."""
        constraints, notes = self.constraints, []
        outcome = yield from self.search(constraints)
        if isinstance(outcome, Stopped) and constraints.method != DEFAULT_METHOD:
            notes = [f"{outcome.reason} {METHODS[DEFAULT_METHOD].title} took over."]
            outcome = yield from self.search(
                constraints := replace(constraints, method=DEFAULT_METHOD)
            )
        self.outcome = outcome
        for lesser in (Constraints(pins=constraints.pins), Constraints()):
            if isinstance(outcome, Impossible) and not self.proper:
                outcome = yield from self.search(lesser)
        if found := answer_in(outcome):
            colors = list(found.colors)
            self.colors = self._rotated(colors) if colors == self.colors else colors
            self.proper, self._in_use = True, None
        return notes

    def set_colors(self, colors: list[int]) -> None:
        """Take these colors as they are, proper or not."""
        self.colors, self._in_use = colors, None
        self.proper = self.report().proper

    def paint(self, region: int, color: int, palette: int) -> Search[Outcome[list[int]]]:
        """Give a region's holding a color, and make its surroundings yield; or change nothing."""
        holdings = self.bare().holdings
        colors, holding = holdings.gather(self.colors), holdings.of[region]
        colors[holding] = color
        locked = {holding, *(holdings.of[pin] for pin in self.constraints.pins)}
        outcome = yield from repair(
            holdings.graph, colors, [holding], palette=palette, locked=locked
        )
        if not isinstance(outcome, Solved):
            return outcome
        changed = holdings.regions_of([holding, *outcome.answer])
        for one in changed:
            self.colors[one] = colors[holdings.of[one]]
        self.proper, self._in_use = self.proper or self.report().proper, None
        return Solved(changed)

    def follow(self, change: Change) -> Search[list[int]]:
        """Carry colors and pins over an edit of the tiles, and mend the colors around it."""
        colors, pins, count = self.colors, self.constraints.pins, len(self.loaded.graph)
        mend, moves = not self.blank, change.origin.items()
        carried = {new: BLANK if old is None else colors[old] for new, old in moves}
        colors[count:] = [BLANK] * (count - len(colors))
        for tile, color in carried.items():
            colors[tile] = color
        kept = {tile: pins[tile] for tile in pins if tile < count and tile not in carried}
        kept |= {new: pins[old] for new, old in moves if old is not None and old in pins}
        self.constrain(pins=kept, minimum=False)  # the proof was of another map
        self._note_colors(carried)
        mended = (yield from self._mend(change.tiles)) if mend else []
        self._note_colors(mended)
        return [*carried, *mended]

    def _note_colors(self, changed: Iterable[int]) -> None:
        """A color that is still in use is soon found."""
        maybe = self.in_use | {self.colors[region] for region in changed}
        self._in_use = {color for color in maybe if color in self.colors}

    def _mend(self, around: Iterable[int]) -> Search[list[int]]:
        """A reshaped map must stay proper, so first pins give way and then the limit on colors."""
        palette = self.palette
        while True:
            pins = self.constraints.pins
            outcome = yield from repair(
                self.loaded.graph, self.colors, around, palette=palette, locked=pins
            )
            if isinstance(outcome, Solved):
                return outcome.answer
            blamed = outcome.witness.regions if isinstance(outcome, Impossible) else ()
            if released := [region for region in blamed if region in pins]:
                self.constrain(pins={pin: pins[pin] for pin in pins if pin != released[-1]})
            else:
                palette += 1

    def _rotated(self, colors: list[int]) -> list[int]:
        """The same partition in other colors, as far as the pins allow."""
        free = [
            color for color in range(self.palette) if color not in self.constraints.pins.values()
        ]
        onward = dict(zip(free, free[1:] + free[:1], strict=True))
        return [onward.get(color, color) for color in colors]


def in_words(coloring: LiveColoring, by_hand: bool) -> str:
    """What is asked of a map, as a question."""
    noun, constraints = coloring.loaded.noun, coloring.constraints
    whole = f"this {'graph' if noun == 'node' else 'map'} of {counted(len(coloring.colors), noun)}"
    if constraints.pins:
        whole += f" and {counted(len(constraints.pins), 'pin')}"
    if by_hand:
        asked = f"Can you do {whole} in {counted(coloring.palette, 'color')}"
    elif constraints.minimum:
        asked = f"How few colors will do for {whole}"
    else:
        asked = f"Will {counted(constraints.most or 4, 'color')} do for {whole}"
    if coloring.bare().owners:
        return f"{asked}, if each owner has one, and neighbors must differ?"
    return f"{asked}, if neighbors must differ?"


def judge(coloring: LiveColoring) -> Search[MapUpdate]:
    """The answer for a map as it is colored now. This runs on every step of a drag."""
    loaded, constraints, colors = coloring.loaded, coloring.constraints, coloring.colors
    regions = counted(len(colors), loaded.noun)
    if coloring.blank:
        return {"status": "stopped", "sentence": f"{regions}, blank. Click to color the map."}
    if not coloring.proper:
        report = coloring.report()
        faults = [counted(len(report.clashes), "clash", "clashes")] * bool(report.clashes)
        split = {coloring.bare().owners[region] for region, _ in report.splits}
        faults += [counted(len(split), "split owner")] * bool(split)
        faults += [f"{len(report.blanks):,} still blank"] * bool(report.blanks)
        sentence = f"{regions}, with {' and '.join(faults)}. Recolor colors it anew."
        return {"status": "stopped", "sentence": sentence, "clashes": report.clashes}
    if (barred := pins_past_limit(constraints)) is not None:
        sentence = f"{counted(constraints.most or 0, 'color')} cannot keep the pins."
        return {"status": "impossible", "sentence": sentence, **evidence(coloring, barred.witness)}

    count = len(coloring.in_use)
    needs_proof = constraints.minimum or (count > 4 and bool(coloring.bare().owners))
    if coloring.outcome is None and (needs_proof or not constraints.allow(colors)):
        coloring.outcome = yield from coloring.search(constraints.for_proof())
    if isinstance(coloring.outcome, Impossible):
        wanted = f"{counted(constraints.most, 'color')}" if constraints.most else "These pins"
        sentence, told = f"{wanted} cannot color this map.", coloring.outcome.witness
        return {"status": "impossible", "sentence": sentence, **evidence(coloring, told)}

    stated = f"{regions} in {counted(count, 'color')}"
    sentence = f"{stated}, {what_holds(coloring.bare())}."
    update: MapUpdate = {"status": "solved", "sentence": sentence}
    found = answer_in(coloring.outcome) if coloring.outcome is not None else None
    if found and (constraints.minimum or count > 4 >= (constraints.most or 4)):
        update["sentence"] = f"{stated}. {describe_bounds(count, found.lower_bound)}"
        update |= evidence(coloring, found.witness)
        is_open = constraints.minimum or isinstance(coloring.outcome, Stopped)
        if is_open and count > found.lower_bound:
            update["status"] = "stopped"
    if constraints.balance:
        regions_now = loaded.regions if constraints.balance == "area" else coloring.bare()
        spread = describe_shares(shares_of(regions_now, colors, constraints), constraints.balance)
        update["notes"] = [*update.get("notes", []), spread]
    return update


def evidence(coloring: LiveColoring, witness: Witness | None) -> MapUpdate:
    """A witness, for the page to highlight and explain."""
    if witness is None:
        return {}
    note = describe_witness(coloring.bare(), witness, coloring.loaded.noun)
    return {"witness": witness.regions, "notes": [note]}
