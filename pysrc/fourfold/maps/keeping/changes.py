"""The search that keeps earlier colors, and what is said of those that it could not keep."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, count, islice
from math import inf
from typing import NamedTuple

import numpy as np

from fourfold.core import Outcome, Progress, Search, Solved, Stopped, answer_in, with_best
from fourfold.core.words import counted, some_of
from fourfold.formats.maps.layer import Layer
from fourfold.geometry.outlines import Floats
from fourfold.maps.coloring import evened, search_colors
from fourfold.maps.keeping.earlier import Earlier, numbered
from fourfold.maps.keeping.matching import Match, match_regions
from fourfold.maps.regions import Map, named
from fourfold.maps.scene import Constraints, Looks
from fourfold.maps.solve import BLANK, Coloring
from fourfold.maps.solve.steady import cost_of, search_steady

PART = 2**-21  # breaks ties: over the largest map it adds up to less than one change
PALETTE_EFFORT = 2_000  # regions times palettes, where the earlier map had more colors than allowed


class Preferences(NamedTuple):
    """Each region's earlier color, or BLANK.

    Of the parts of an earlier region, only its heir can be said to change. The others are new,
    and take its color where that costs nothing.
    """

    colors: list[int]
    heirs: Sequence[int]
    source: str = ""  # how the regions were matched, in a sentence

    def changed(self, colors: Sequence[int]) -> list[int]:
        """The regions that had a color, and have another."""
        return [r for r in self.heirs if self.colors[r] not in (BLANK, colors[r])]


@dataclass(frozen=True)
class KeptColoring(Coloring):
    """`fewest` says that no coloring in so many colors has fewer changes."""

    fewest: bool = False


def own_preferences(colors: Sequence[str], looks: Looks) -> tuple[Preferences, Looks]:
    """From a color for each region of this very map."""
    numbers, looks = numbered(colors, looks)
    return Preferences(numbers, range(len(numbers))), looks


def preferences_from(
    before: Earlier, regions: Map, layer: Layer | None, chosen: Sequence[str], looks: Looks
) -> Search[tuple[Preferences, Looks]]:
    """From another map, whose regions are found among ours: by the `chosen` keys, if any."""
    colors, looks = numbered(before.colors, looks)
    everyone, names = range(len(regions.neighbors)), regions.names
    if before.chosen and not chosen:  # It has the field that ours is labeled with.
        before = replace(before, names=before.chosen)
    elif layer:
        names = max(names, layer.names, key=lambda ours: len(set(ours) & set(before.names)))
    shapes = (layer.outlines, layer.geographic) if layer else (None, False)
    now = Earlier([""] * len(everyone), names, regions.ids, chosen, *shapes)
    matches = yield from match_regions(now, before)
    heirs = {match.region: r for r, match in sorted(matches.items(), key=lambda m: m[1].share)}
    preferred = [colors[matches[r].region] if r in matches else BLANK for r in everyone]
    source = _source([matches[region] for region in heirs.values()], len(everyone))
    return Preferences(preferred, sorted(heirs.values()), source), looks


def _source(matches: list[Match], total: int) -> str:
    ways = Counter(match.how for match in matches).most_common()
    told = some_of([f"{number:,} by {how}" for how, number in ways])
    new = total - len(matches)
    return f"Matched {told}" + (f"; {new:,} {'is' if new == 1 else 'are'} new." if new else ".")


def search_kept(
    regions: Map, constraints: Constraints, preferences: Preferences, seed: int = 0
) -> Search[Outcome[Coloring]]:
    """Color a map as asked, with the fewest changes. A balance moves only the new regions."""
    outcome = yield from search_colors(regions, replace(constraints, balance=None), seed)
    found = answer_in(outcome)
    if found is None or not found.colors:
        return outcome
    holdings, size = regions.holdings, found.color_count
    if not constraints.minimum:  # Fresh colors past those that the map needs would save nothing.
        plenty = size + len({*preferences.colors, *constraints.pins.values()})
        size = max(size, min(constraints.most or 4, max(4, plenty)))

    def in_regions(palette: Sequence[int], places: Sequence[int]) -> KeptColoring:
        colors = tuple(holdings.spread([palette[place] for place in places]))
        return KeptColoring(colors, found.lower_bound, found.witness)

    palettes = _palettes(preferences, constraints, size)
    least, fewest = inf, True
    for palette in islice(palettes, 1 + PALETTE_EFFORT // len(found.colors)):
        costs = _costs(regions, preferences, constraints, palette)
        known = _renamed(holdings.gather(found.colors), costs)
        if least == inf:
            yield Progress("Keeping colors", best=in_regions(palette, known))
        search = search_steady(holdings.graph, costs, known)
        told = partial(in_regions, palette) if least == inf else lambda _: None
        places, is_proved = yield from with_best(search, told)
        fewest &= is_proved
        if (cost := cost_of(costs, places)) < least:
            least, best = cost, in_regions(palette, places)
            yield Progress("Keeping colors", best=best)
    kept: Coloring = replace(best, fewest=fewest and next(palettes, None) is None)
    settled = [region for region, color in enumerate(preferences.colors) if color != BLANK]
    kept = yield from evened(regions, constraints, kept, seed, settled)
    return Stopped(outcome.reason, kept) if isinstance(outcome, Stopped) else Solved(kept)


def _palettes(preferences: Preferences, constraints: Constraints, size: int) -> Iterator[list[int]]:
    """The pinned colors, with each choice of earlier ones, the commonest first; then the lowest."""
    pinned = set(constraints.pins.values())
    earlier = [
        c for c, _ in Counter(preferences.colors).most_common() if c != BLANK and c not in pinned
    ]
    for chosen in combinations(earlier, min(len(earlier), size - len(pinned))):
        taken = {*pinned, *chosen}
        fresh = (color for color in count() if color not in taken)
        yield sorted([*taken, *islice(fresh, size - len(taken))])


def _costs(
    regions: Map, preferences: Preferences, constraints: Constraints, palette: list[int]
) -> Floats:
    """For each holding and each color of the palette, the changes that it would take."""
    holdings, preferred = regions.holdings, np.array(preferences.colors, dtype=np.int32)
    weights = np.full(len(preferred), PART)
    weights[np.array(preferences.heirs, dtype=np.intp)] = 1
    weights[preferred == BLANK] = 0
    costs = np.zeros((len(holdings.graph), len(palette)), dtype=np.float64)
    changes = weights[:, None] * (preferred[:, None] != np.array(palette, dtype=np.int32))
    np.add.at(costs, np.array(holdings.of, dtype=np.intp), changes)
    for region, color in constraints.pins.items():
        costs[holdings.of[region], np.array(palette, dtype=np.int32) != color] = inf
    return costs


def _renamed(colors: Sequence[int], costs: Floats) -> list[int]:
    """The same partition in the palette. Pinned colors choose first, and then the commonest."""
    totals = np.zeros((max(colors) + 1, costs.shape[1]), dtype=np.float64)
    np.add.at(totals, np.array(colors, dtype=np.intp), costs)
    free, place = list(range(costs.shape[1])), {}
    for color in sorted(sorted(set(colors)), key=lambda color: -totals[color].max()):
        place[color] = free.pop(int(totals[color, free].argmin()))
    return [place[color] for color in colors]


def is_fewest(coloring: Coloring) -> bool:
    """Whether its changes are proved to be the fewest. One that was stopped early has no proof."""
    return isinstance(coloring, KeptColoring) and coloring.fewest


def describe_changes(
    regions: Map, preferences: Preferences, coloring: Coloring, noun: str
) -> list[str]:
    """How the regions were matched, which changed, and whether fewer could."""
    changed = preferences.changed(coloring.colors)
    had = counted(
        sum(preferences.colors[region] != BLANK for region in preferences.heirs), "earlier color"
    )
    told = [preferences.source] if preferences.source else []
    if not changed:
        return [*told, f"Changed none of {had}."]
    proof = "the fewest possible" if is_fewest(coloring) else "the fewest that the search found"
    told.append(f"Changed {len(changed):,} of {had}, {proof}: {named(regions, changed, noun)}.")
    if (before := len(set(preferences.colors) - {BLANK})) > coloring.color_count:
        told.append(f"The earlier map had {before:,} colors. Allow that many to keep more.")
    return told
