"""A map's colors, kept proper and true to their pins through every edit."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from zlib import crc32

import numpy as np

from fourfold.core import (
    Impossible,
    Outcome,
    Progress,
    Search,
    Solved,
    Stopped,
    answer_in,
    limited,
    reporting,
)
from fourfold.maps.built import Built, BuiltFile
from fourfold.maps.check import check_coloring
from fourfold.maps.regions import Map
from fourfold.maps.sentences import named
from fourfold.maps.sites.tiles import Change
from fourfold.maps.solve import BLANK, Coloring, Witness, repair
from fourfold.maps.wishes import Wishes, describe_witness, pins_past_limit, search_colors

PROOF_SECONDS = 10
BACKTRACKING_SECONDS = 4


def _as_backtracking(progress: Progress) -> Progress:
    return progress._replace(task="Backtracking")


class Paintwork:
    """Each method that changes a few colors returns the regions that it changed."""

    def __init__(self, built: Built, colors: list[int] | None, wishes: Wishes) -> None:
        self.built, self.wishes = built, wishes
        self.colors = colors or [BLANK] * len(built.graph)
        self.verdict: Outcome[Coloring] | None = None  # of the last search for these wishes
        self.proper = check_coloring(built.graph, self.colors).proper

    @property
    def blank(self) -> bool:
        """Whether no region has a color."""
        return not self.proper and all(color == BLANK for color in self.colors)

    @property
    def palette(self) -> int:
        """How many colors an edit may draw on."""
        used = max([BLANK, *set(self.colors), *self.wishes.pins.values()]) + 1
        return max(used, 1 if self.wishes.minimum and self.proper else self.wishes.most or 4)

    def bare(self) -> Map:
        """The map for uses that need no outlines, which take time to gather from sites."""
        built = self.built
        return built.regions if isinstance(built, BuiltFile) else Map(built.graph, None)

    def name(self, *regions: int) -> str:
        """Some regions, as the start of a sentence."""
        return named(self.bare(), regions, self.built.noun, first=True)

    def describe(self, witness: Witness) -> str:
        """A witness in words."""
        return describe_witness(self.bare(), witness, self.built.noun)

    def wish(self, **changes: Any) -> None:
        """Change what is wished, and not yet the colors."""
        self.wishes, self.verdict = replace(self.wishes, **changes), None

    def search(self, wishes: Wishes) -> Search[Outcome[Coloring]]:
        """Look for a coloring. Another set of colors to start from gives another one."""
        if (barred := pins_past_limit(wishes)) is not None:
            return barred
        seed = crc32(np.array(self.colors, dtype="<i4").tobytes())
        search = search_colors(self.built.regions, wishes, seed)
        if wishes.method != "kempe":
            return (yield from limited(reporting(search, _as_backtracking), BACKTRACKING_SECONDS))
        return (yield from limited(search, PROOF_SECONDS if wishes.minimum else None))

    def recolor(self) -> Search[list[str]]:
        """Color the map otherwise than it is now. Says so if the chosen method gave up."""
        wishes, notes = self.wishes, []
        outcome = yield from self.search(wishes)
        if isinstance(outcome, Stopped) and wishes.method != "kempe":
            notes = [f"{outcome.reason} Kempe swaps took over."]
            outcome = yield from self.search(wishes := replace(wishes, method="kempe"))
        self.verdict = outcome
        for lesser in (Wishes(pins=wishes.pins), Wishes()):
            if isinstance(outcome, Impossible) and not self.proper:
                outcome = yield from self.search(lesser)
        if found := answer_in(outcome):
            colors = list(found.colors)
            self.colors = self._rotated(colors) if colors == self.colors else colors
            self.proper = True
        return notes

    def set_colors(self, colors: list[int]) -> None:
        """Take these colors as they are, proper or not."""
        self.colors, self.proper = colors, check_coloring(self.built.graph, colors).proper

    def paint(self, region: int, color: int, palette: int) -> Search[Outcome[list[int]]]:
        """Give a region a color, and make its surroundings yield; or change nothing."""
        before, self.colors[region] = self.colors[region], color
        locked = {*self.wishes.pins, region}
        outcome = yield from repair(
            self.built.graph, self.colors, [region], palette=palette, locked=locked
        )
        if isinstance(outcome, Solved):
            self.proper = self.proper or check_coloring(self.built.graph, self.colors).proper
            return Solved([region, *outcome.answer])
        self.colors[region] = before
        return outcome

    def why_not(self, region: int, color: int, palette: int) -> Search[Witness | None]:
        """The fewest pins that keep a region from having a color."""
        pins = {**self.wishes.pins, region: color}
        outcome = yield from self.search(Wishes(most=palette, pins=pins))
        return outcome.witness if isinstance(outcome, Impossible) else None

    def follow(self, change: Change) -> Search[list[int]]:
        """Carry colors and pins over an edit of the tiles, and mend the colors around it."""
        colors, pins, count = self.colors, self.wishes.pins, len(self.built.graph)
        mend, moves = not self.blank, change.origin.items()
        carried = {new: BLANK if old is None else colors[old] for new, old in moves}
        colors[count:] = [BLANK] * (count - len(colors))
        for tile, color in carried.items():
            colors[tile] = color
        kept = {tile: pins[tile] for tile in pins if tile < count and tile not in carried}
        kept |= {new: pins[old] for new, old in moves if old is not None and old in pins}
        self.wish(pins=kept, minimum=False)  # the proof was of another map
        return [*carried, *((yield from self._mend(change.tiles)) if mend else [])]

    def _mend(self, around: Iterable[int]) -> Search[list[int]]:
        """A reshaped map must stay proper, so first pins give way and then the limit on colors."""
        palette = self.palette
        while True:
            pins = self.wishes.pins
            outcome = yield from repair(
                self.built.graph, self.colors, around, palette=palette, locked=pins
            )
            if isinstance(outcome, Solved):
                return outcome.answer
            blamed = outcome.witness.regions if isinstance(outcome, Impossible) else ()
            if released := [region for region in blamed if region in pins]:
                self.wish(pins={pin: pins[pin] for pin in pins if pin != released[-1]})
            else:
                palette += 1

    def _rotated(self, colors: list[int]) -> list[int]:
        """The same partition in other colors, as far as the pins allow."""
        free = [color for color in range(self.palette) if color not in self.wishes.pins.values()]
        onward = dict(zip(free, free[1:] + free[:1], strict=True))
        return [onward.get(color, color) for color in colors]
