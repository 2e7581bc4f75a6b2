"""Borders across gaps and overlaps: those that the eye sees, and guesses at shorter ones.

A guess at a border must never be what costs the map another color.
"""

from bisect import insort
from typing import NamedTuple

import numpy as np

from fourfold.core import Progress, Search, Solved, limits
from fourfold.geometry.graphs import graph_of
from fourfold.geometry.outlines import Floats, Indices
from fourfold.maps.borders.arrays import (
    Keys,
    PairSums,
    Points,
    among,
    changes,
    pairs_of,
    share,
    union,
)
from fourfold.maps.borders.boxes import nearby
from fourfold.maps.borders.segments import Segments, View, thinned
from fourfold.maps.solve import repair, search_coloring
from fourfold.maps.solve.pace import race, relabeled

STEEPEST = 1 / 5  # the slope between two segments that still run side by side
COMPARING = Progress("Comparing outlines")
VISIBLE = 10  # pixels for which two outlines are within a pixel, if they look like neighbors
NEARLY = 9.8  # pixels that another way of measuring might call ten
GRAINS = 32  # the fewest around a region
HAIRLINE = 1 / 100  # of a grain
SLENDER = 6  # a border is so many times longer than its gap is wide, and a missed corner is not
UNTIDY = 1 / 10  # near misses for each exact border, above which gaps are taken for flaws
WALLED = 2 / 3  # the share of a contact that is sealed, if a thin region lies in between
WEIGHING = Progress("Weighing doubtful borders")
PATIENCE = 50  # beats, to mend the colors around one guess
FAILURES = 40  # after which a guess is kept only if the colors fit as they are


def close_lengths(segments: Segments, reach: float, settled: Keys) -> Search[PairSums]:
    """How much of each of two outlines is within reach of the other.

    The measures are the two lengths, and how much of their sum is sealed.
    """
    parts = []
    for keys, i, j in nearby(segments, reach, settled):
        (ours, spots), (theirs, _) = (_covered(segments, *way, reach) for way in ((i, j), (j, i)))
        sealed = ours * segments.sealed[i] + theirs * segments.sealed[j]
        parts.append(PairSums.of(keys, spots, ours, theirs, sealed))
        yield COMPARING
    return PairSums.total(parts, 3)


def _covered(segments: Segments, i: Indices, j: Indices, reach: float) -> tuple[Floats, Points]:
    """How much of segment i is within reach of j, and where. No part counts twice for a region."""
    view = View.of(segments, i, j)
    x0, x1 = view.within(reach)
    start, stop = (
        np.where(view.length > 0, share(x, view.length), x > 0).astype(np.float64) for x in (x0, x1)
    )
    spots = view.spot((start + stop) / 2 * view.length)
    # Lay the groups end to end on one line, so that one running maximum serves them all.
    group = i.astype(np.int64) << 32 | segments.region[j]
    order = np.lexsort((start, group))
    offset = np.cumsum(changes(group[order]))
    start, stop = start[order] + offset, stop[order] + offset
    reached = np.append(0, np.maximum.accumulate(stop))[:-1]
    fresh = np.empty(len(i), dtype=np.float64)
    fresh[order] = np.maximum(stop - np.maximum(start, reached), 0)
    return fresh * segments.length[i], spots


def side_by_side(segments: Segments, reach: Floats, settled: Keys) -> Search[PairSums]:
    """How far two outlines run nearly parallel within reach, and the area between them there.

    Two regions that meet at a corner are close for a while, but not side by side.
    """
    parts = []
    for keys, i, j in nearby(segments, reach, settled):
        view, allowed = View.from_longer(segments, i, j), np.minimum(reach[i], reach[j])
        x0, x1, gap0, gap1 = view.alongside()
        rise = gap1 - gap0
        enter, leave = share(-allowed - gap0, rise), share(allowed - gap0, rise)
        within = np.where(rise == 0, abs(gap0) <= allowed, abs(leave - enter))
        length = abs(x1 - x0) * within * (abs(rise) <= STEEPEST * abs(x1 - x0))
        middle = np.where(rise == 0, 0.5, (enter + leave) / 2)
        area = length * (abs(gap0 + enter * rise) + abs(gap0 + leave * rise)) / 2
        parts.append(PairSums.of(keys, view.spot(x0 + middle * (x1 - x0)), length, area))
        yield COMPARING
    return PairSums.total(parts, 2)


def touching(segments: Segments, reach: Floats, settled: Keys) -> Search[PairSums]:
    """The regions whose outlines cross, or come within reach anywhere."""
    parts = []
    for keys, i, j in nearby(segments, reach, settled):
        view = View.from_longer(segments, i, j)
        touch = view.crosses() | (view.end_gap() <= np.minimum(reach[i], reach[j]))
        _, x = view.crossing()
        parts.append(PairSums.of(keys[touch], view.spot(x)[touch], np.zeros(touch.sum())))
        yield COMPARING
    return PairSums.total(parts, 1)


class Tracing(NamedTuple):
    """A map's segments, the size of a pixel, and each region's perimeter."""

    segments: Segments
    pixel: float
    perimeter: Floats

    @property
    def grain(self) -> Floats:
        """For each region a pixel, or less for a small one, as if one zoomed in on it."""
        return np.minimum(self.pixel, self.perimeter / GRAINS)

    def grain_of(self, found: PairSums) -> Floats:
        """The finer grain of each pair."""
        grain: Floats = self.grain[pairs_of(found.keys)].min(axis=1)
        return grain

    def loose(self, step: float) -> tuple[Segments, Floats]:
        """The segments that are not sealed, thinned to so many grains, and the grain of each."""
        loose = self.segments.pick(~self.segments.sealed)
        loose = thinned(loose, step * self.grain[loose.region])
        return loose, self.grain[loose.region]


def by_eye(
    tracing: Tracing, exact: Keys, overlaps: PairSums, corners: bool
) -> Search[list[PairSums]]:
    """What is plain to see, and as many of the guesses as cost no color."""
    seen = yield from _visible(tracing, exact)
    ours, theirs, sealed = seen.measures.T
    walled = sealed > WALLED * (ours + theirs)

    settled, (loose, grain) = union([exact, seen.keys]), tracing.loose(1 / 4)
    beside = yield from side_by_side(loose, grain, settled)
    tidy = np.count_nonzero(~walled) + len(_slender(tracing, beside).keys) <= UNTIDY * len(exact)
    touch = yield from touching(loose, grain * (HAIRLINE if tidy else 1), settled)
    short = _slender(tracing, beside.pick(among(beside.keys, touch.keys)))

    plain = (np.minimum(ours, theirs) >= VISIBLE * tracing.pixel) & ~(walled & tidy)
    certain = union([exact, seen.keys[plain]])
    guesses = _ranked([seen, overlaps, short], certain)
    kept = yield from affordable(len(tracing.perimeter), certain, guesses)
    found = PairSums.total([seen, overlaps, short], 1)
    return [found, touch] if corners else [found.pick(among(found.keys, union([certain, kept])))]


def within(
    tracing: Tracing, exact: Keys, tolerance: float, corners: bool
) -> Search[list[PairSums]]:
    """The borders across gaps up to the tolerance.

    Only the reach depends on the tolerance, so a wider one loses nothing. Rough outlines
    keep a wide reach cheap, and whole ones serve for gaps that thinning would blur.
    """
    found = [(yield from _visible(tracing, exact))] if tolerance >= tracing.pixel else []
    for step in (0, 1 / 4):
        loose, grain = tracing.loose(step)
        reach = np.full_like(grain, tolerance) if step else np.minimum(tolerance, grain / 16)
        beside = yield from side_by_side(loose, reach, exact)
        found.append(beside.pick(beside.measures[:, 0] > 2 * tracing.grain_of(beside)))
        if corners:
            found.append((yield from touching(loose, reach, exact)))
    return found


def _visible(tracing: Tracing, exact: Keys) -> Search[PairSums]:
    """The pairs that are within a pixel for ten pixels, or nearly, with their `close_lengths`.

    Where corners are dense, a glance at rough outlines settles the long borders first.
    """
    segments, pixel = tracing.segments, tracing.pixel
    segments = segments.pick(tracing.perimeter[segments.region] >= NEARLY * pixel)
    rough, long = thinned(segments, pixel), PairSums.total([], 3)
    if 2 * len(rough.a) < len(segments.a):
        least = 3 * VISIBLE * pixel
        rough = rough.pick(np.bincount(rough.region, rough.length)[rough.region] >= least)
        long = yield from close_lengths(rough, pixel, exact)
        long = long.pick(long.measures[:, :2].min(axis=1) >= least)
    rest = yield from close_lengths(thinned(segments, pixel / 8), pixel, union([exact, long.keys]))
    return PairSums.total([long, rest.pick(rest.measures[:, :2].max(axis=1) > NEARLY * pixel)], 3)


def _slender(tracing: Tracing, beside: PairSums) -> PairSums:
    """The pairs that run side by side too far to be corners that miss each other."""
    length, area = beside.measures.T
    gap = np.maximum(area / np.where(length, length, 1), area.sum() / (length.sum() or 1))
    grain = tracing.grain_of(beside)
    # Half a grain is long enough, and less if the gap is next to nothing.
    long = length > (10 * SLENDER * gap).clip(HAIRLINE * grain, grain / 2)
    return beside.pick(long & (length > SLENDER * gap))


def _ranked(kinds: list[PairSums], certain: Keys) -> Keys:
    """Each uncertain pair once: kind after kind, and in a kind the longest first."""
    keys = np.concatenate([k.keys[np.argsort(-k.measures[:, 0], kind="stable")] for k in kinds])
    keys = keys[np.sort(np.unique(keys, return_index=True)[1])]
    return keys[~among(keys, certain)]


def affordable(count: int, certain: Keys, guesses: Keys) -> Search[Keys]:
    """The guesses, taken in order, that leave four colors enough, or as many as the rest needs."""
    if not len(guesses):
        return guesses
    graph = graph_of(count, pairs_of(certain))
    outcome = yield from relabeled(search_coloring(graph), WEIGHING)
    coloring = outcome.answer if isinstance(outcome, Solved) else getattr(outcome, "best", None)
    if not coloring or coloring.color_count > limits.COLORS:
        return guesses
    colors, palette = list(coloring.colors), max(4, coloring.color_count)
    kept, failures = np.ones(len(guesses), dtype=np.bool_), 0
    for n, (one, other) in enumerate(pairs_of(guesses).tolist()):
        insort(graph[one], other)
        insort(graph[other], one)
        if colors[one] == colors[other] and failures < FAILURES:
            mending = race(repair(graph, colors, [one], palette=palette), beats=PATIENCE)
            failures += not (yield from relabeled(mending, WEIGHING))
            yield WEIGHING
        if colors[one] == colors[other]:
            kept[n] = False
            graph[one].remove(other)
            graph[other].remove(one)
    return guesses[kept]
