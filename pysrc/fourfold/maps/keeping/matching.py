"""Which earlier region each region of ours was: by name or ID, and failing that by place."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fourfold.core import InputError, Progress, Search
from fourfold.core.words import counted
from fourfold.geometry.antimeridian import cut_open, subdivided
from fourfold.geometry.measure import crossings
from fourfold.geometry.outlines import Floats, Outlines
from fourfold.maps.answers.keys import plain_key
from fourfold.maps.draw.poles import main_ring
from fourfold.maps.keeping.earlier import Earlier

LEVELS = (np.arange(9) + 0.5) / 9  # at which a region is cut across, to see what lay under it
COVERED = 0.5  # the part of a region that must have been on the earlier map


class Match(NamedTuple):
    """An earlier region, and how it was recognized. `share` grows with the area in common."""

    region: int
    how: str
    share: float = np.inf


def match_regions(now: Earlier, before: Earlier) -> Search[dict[int, Match]]:
    """The match of each region that has one. A key counts only if one region has it, in each map.

    Keys that only count the rows change when the rows move, so they are the last resort.
    """
    if now.chosen:
        columns = [before.chosen] if before.chosen else [before.names, before.ids]
        pairs = [(now.chosen, keys, "name") for keys in columns]
    else:
        pairs = [(now.names, before.names, "name"), (now.ids, before.ids, "ID")]
    pairs = [(_plain(ours), _plain(theirs), how) for ours, theirs, how in pairs if any(theirs)]
    telling = [pair for pair in pairs if now.chosen or not _counts_rows(pair[1])]
    if len(telling) == 2 and not now.chosen:  # Two counties may share a name, but not an ID too.
        (our_names, their_names, _), (our_ids, their_ids, _) = telling
        telling.insert(0, (_joined(our_names, our_ids), _joined(their_names, their_ids), "name"))
    matches: dict[int, Match] = {}
    for ours, theirs, how in telling:
        matches = _by_key(ours, theirs, how, matches) | matches
    if now.outlines and before.outlines and now.geographic == before.geographic:
        unmatched = [region for region in range(len(now.colors)) if region not in matches]
        matches |= yield from _by_place(_flat(now), _flat(before), unmatched)
    elif not matches:
        for ours, theirs, how in pairs:
            matches = _by_key(ours, theirs, how, matches) | matches
    if matches:
        return matches
    if telling or before.outlines:
        raise InputError("none of its regions is on this map, by name, by ID or by place")
    if len(before.colors) != len(now.colors):
        sizes = f"{counted(len(before.colors), 'color')} for {counted(len(now.colors), 'region')}"
        raise InputError(f"it has {sizes}, and no names or shapes to match them by")
    return {region: Match(region, "order") for region in range(len(now.colors))}


def _plain(keys: Sequence[str]) -> list[str]:
    return list(map(plain_key, keys))


def _joined(names: Sequence[str], ids: Sequence[str]) -> list[str]:
    return [f"{name}\n{code}" for name, code in zip(names, ids)]


def _counts_rows(keys: Sequence[str]) -> bool:
    return any(set(keys) == set(map(str, range(first, first + len(keys)))) for first in (0, 1))


def _by_key(
    ours: Sequence[str], theirs: Sequence[str], how: str, matches: dict[int, Match]
) -> dict[int, Match]:
    """Matches among the earlier regions that are not yet taken."""
    if ours == theirs and all(key.strip() for key in ours):  # even if some are alike
        return {region: Match(region, how) for region in range(len(ours))}
    taken, here, there = {match.region for match in matches.values()}, *map(Counter, (ours, theirs))
    free = {key: region for region, key in enumerate(theirs) if region not in taken}
    return {
        region: Match(free[key], how)
        for region, key in enumerate(ours)
        if key.strip() and key in free and here[key] == there[key] == 1
    }


def _flat(regions: Earlier) -> Outlines:
    assert regions.outlines
    return cut_open(subdivided(regions.outlines)) if regions.geographic else regions.outlines


def _by_place(now: Outlines, before: Outlines, unmatched: list[int]) -> Search[dict[int, Match]]:
    """For each of these regions, the earlier one that lies under the most of its mainland."""
    ours, theirs = list(now), [[ring for ring in rings if len(ring)] for rings in before]
    drawn = [region for region, rings in enumerate(theirs) if rings]
    corners = (np.concatenate(theirs[region]) for region in drawn)
    boxes = np.array([[xy.min(axis=0), xy.max(axis=0)] for xy in corners]).reshape(-1, 2, 2)
    matches = {}
    for done, region in enumerate(unmatched):
        if not (rings := [ring for ring in ours[region] if len(ring)]):
            continue
        main = main_ring(rings)
        low, high = main.min(axis=0), main.max(axis=0)
        levels = low[1] + LEVELS * (high[1] - low[1])
        cuts = [_spans(rings, y) for y in levels]
        near = np.flatnonzero(((boxes[:, 0] < high) & (low < boxes[:, 1])).all(axis=1)).tolist()
        under = {
            drawn[k]: sum(_shared(cut, _spans(theirs[drawn[k]], y)) for cut, y in zip(cuts, levels))
            for k in near
        }
        if sum(under.values()) > COVERED * sum(_shared(cut, cut) for cut in cuts):
            most = max(under, key=under.__getitem__)
            matches[region] = Match(most, "place", under[most] * (high[1] - low[1]))
        yield Progress("Matching regions by place", done / len(unmatched))
    return matches


def _spans(rings: list[Floats], y: float) -> Floats:
    """Where a level line enters and leaves a region."""
    return np.sort(np.concatenate([crossings(ring, y) for ring in rings])).reshape(-1, 2)


def _shared(spans: Floats, others: Floats) -> float:
    lengths = np.minimum(spans[:, 1:], others[:, 1]) - np.maximum(spans[:, :1], others[:, 0])
    return float(np.maximum(lengths, 0).sum())
