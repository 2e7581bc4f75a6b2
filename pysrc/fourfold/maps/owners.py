"""One color for each owner: color the map of holdings, and tell the result in regions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Any

from fourfold.core import Impossible, Outcome, Progress, Search, Solved, Stopped, with_best
from fourfold.core.errors import quoted
from fourfold.maps.regions import Map
from fourfold.maps.solve import Coloring, Witness, search_coloring
from fourfold.maps.solve.graph import Pins, subgraph
from fourfold.maps.solve.pace import race, relabeled

MOST_NAMED = 60  # owners, in a legend
MOST_SUSPECTS, SUSPECT_BEATS = 60, 40


def search_by_owner(
    regions: Map, *, pins: Pins, xs: Sequence[float] | None, **asked: Any
) -> Search[Outcome[Coloring]]:
    """As `search_coloring`. Its steps are of holdings, and its outcome is of regions."""
    holdings = regions.holdings
    pinned: dict[int, int] = {}  # the first pinned region of each holding
    for region in sorted(pins):
        first = pinned.setdefault(holdings.of[region], region)
        if pins[first] != pins[region]:
            owner = quoted(regions.owners[region])
            reason = f"Two regions of one owner, {owner}, are pinned to different colors."
            return Impossible(reason, Witness("pins", (first, region), reason))

    def in_regions(witness: Witness) -> Witness:
        if witness.kind == "pins":
            return replace(witness, regions=tuple(pinned[one] for one in witness.regions))
        return replace(witness, regions=tuple(holdings.regions_of(witness.regions)))

    @lru_cache(maxsize=1)
    def spread(coloring: Coloring) -> Coloring:
        witness = coloring.witness and in_regions(coloring.witness)
        return Coloring(tuple(holdings.spread(coloring.colors)), coloring.lower_bound, witness)

    search = search_coloring(
        holdings.graph,
        pins={holding: pins[region] for holding, region in pinned.items()},
        xs=xs and [xs[region] for region in holdings.first],
        **asked,
    )
    outcome = yield from with_best(search, spread)
    if isinstance(outcome, Impossible):
        witness = yield from _blamed(regions, in_regions(outcome.witness), asked["colors"] or 0)
        return Impossible(witness.reason, witness)
    found = outcome.answer if isinstance(outcome, Solved) else outcome.best
    if found is None:
        return outcome
    found = spread(found)
    if found.witness:
        yield Progress("Finding which owners are to blame", best=found)
        witness = yield from _blamed(regions, found.witness, found.lower_bound - 1)
        found = replace(found, witness=witness)
    return Solved(found) if isinstance(outcome, Solved) else Stopped(outcome.reason, found)


def _blamed(regions: Map, witness: Witness, too_few: int) -> Search[Witness]:
    """The witness, with the owners that make four or more colors too few.

    Each owner of several regions is split up in turn, and for good if the rest still need more.
    """
    if too_few < 4 or witness.kind == "pins":
        return witness
    part = subgraph(regions.neighbors, witness.regions)
    held = [regions.owners[region] for region in witness.regions]
    blamed = [owner for owner, size in Counter(held).items() if owner and size > 1]
    for suspect in sorted(blamed, key=held.count) if len(blamed) <= MOST_SUSPECTS else ():
        rest = [owner for owner in blamed if owner != suspect]
        split = Map(part, None, owners=tuple(owner * (owner in rest) for owner in held))
        search = race(search_coloring(split.holdings.graph, colors=too_few), beats=SUSPECT_BEATS)
        label = Progress("Finding which owners are to blame")
        if isinstance((yield from relabeled(search, label)), Impossible):
            blamed = rest
    return replace(witness, owners=tuple(blamed))


def by_owner(regions: Map, witness: Witness) -> tuple[Map, Witness]:
    """The map of holdings, and a witness as it is there. One within a holding stays as it is."""
    holdings = tuple(dict.fromkeys(regions.holdings.of[region] for region in witness.regions))
    if len(holdings) == 1 or not any(regions.owners[region] for region in witness.regions):
        return regions, witness
    reason = witness.reason.replace(" regions ", " owners ")
    return holdings_map(regions), replace(witness, regions=holdings, reason=reason)


def holdings_map(regions: Map) -> Map:
    """A node for each holding, which goes by its owner, or else by its one region."""
    first = regions.holdings.first
    names = (called(regions.owners[region]) or regions.label(region) for region in first)
    return Map(regions.holdings.graph, None, names=tuple(names))


def called(owner: str) -> str:
    """An owner in a sentence, where a bare number would pass for a region's."""
    return f"owner {owner}" if owner.isdecimal() else owner


def worth_naming(owners: Sequence[str]) -> list[str]:
    """The owners for a legend, largest first. If they are many, those with several regions."""
    sizes = Counter(filter(None, owners))
    least = 1 if len(sizes) <= MOST_NAMED else 2
    return [owner for owner, size in sizes.most_common(MOST_NAMED) if size >= least]


def disguised(owners: Sequence[str], but_for: Sequence[str]) -> tuple[str, ...]:
    """The same holdings under numbers, for a link.

    >>> disguised(["Ada", "", "Bo", "Ada"], but_for=["Bo"])
    ('Owner 1', '', 'Bo', 'Owner 1')
    """
    names = {owner: owner for owner in ("", *but_for)}
    spare = (name for number in count(1) if (name := f"Owner {number}") not in but_for)
    return tuple(names[o] if o in names else names.setdefault(o, next(spare)) for o in owners)
