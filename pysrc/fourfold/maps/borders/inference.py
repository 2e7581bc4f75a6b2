"""Borders across gaps and overlaps: those that the eye sees, and guesses at shorter ones."""

from typing import NamedTuple

import numpy as np

from fourfold.core import Search
from fourfold.maps.borders.arrays import Floats, Keys, Tally, among, pairs_of, union
from fourfold.maps.borders.near import close_lengths, side_by_side, touching
from fourfold.maps.borders.segments import Segments, thinned
from fourfold.maps.borders.slivers import affordable

VISIBLE = 10  # pixels for which two outlines are within a pixel, if they look like neighbors
NEARLY = 9.8  # pixels that another way of measuring might call ten
GRAINS = 32  # the fewest around a region
HAIRLINE = 1 / 100  # of a grain
SLENDER = 6  # a border is so many times longer than its gap is wide, and a missed corner is not
UNTIDY = 1 / 10  # near misses for each exact border, above which gaps are taken for flaws
WALLED = 2 / 3  # the share of a contact that is sealed, if a thin region lies in between


class Drawing(NamedTuple):
    """A map's segments, the size of a pixel, and each region's perimeter."""

    segments: Segments
    pixel: float
    perimeter: Floats

    @property
    def grain(self) -> Floats:
        """For each region a pixel, or less for a small one, as if one zoomed in on it."""
        return np.minimum(self.pixel, self.perimeter / GRAINS)

    def grain_of(self, found: Tally) -> Floats:
        """The finer grain of each pair."""
        grain: Floats = self.grain[pairs_of(found.keys)].min(axis=1)
        return grain

    def loose(self, step: float) -> tuple[Segments, Floats]:
        """The segments that are not sealed, thinned to so many grains, and the grain of each."""
        loose = self.segments.pick(~self.segments.sealed)
        loose = thinned(loose, step * self.grain[loose.region])
        return loose, self.grain[loose.region]


def by_eye(drawing: Drawing, exact: Keys, overlaps: Tally, corners: bool) -> Search[list[Tally]]:
    """What is plain to see, and as many of the guesses as cost no color."""
    seen = yield from _visible(drawing, exact)
    ours, theirs, sealed = seen.measures.T
    walled = sealed > WALLED * (ours + theirs)

    settled, (loose, grain) = union([exact, seen.keys]), drawing.loose(1 / 4)
    beside = yield from side_by_side(loose, grain, settled)
    tidy = np.count_nonzero(~walled) + len(_slender(drawing, beside).keys) <= UNTIDY * len(exact)
    touch = yield from touching(loose, grain * (HAIRLINE if tidy else 1), settled)
    short = _slender(drawing, beside.pick(among(beside.keys, touch.keys)))

    plain = (np.minimum(ours, theirs) >= VISIBLE * drawing.pixel) & ~(walled & tidy)
    certain = union([exact, seen.keys[plain]])
    guesses = _ranked([seen, overlaps, short], certain)
    kept = yield from affordable(len(drawing.perimeter), certain, guesses)
    found = Tally.total([seen, overlaps, short], 1)
    return [found, touch] if corners else [found.pick(among(found.keys, union([certain, kept])))]


def within(drawing: Drawing, exact: Keys, tolerance: float, corners: bool) -> Search[list[Tally]]:
    """The borders across gaps up to the tolerance.

    Only the reach depends on the tolerance, so a wider one loses nothing. Rough outlines
    keep a wide reach cheap, and whole ones serve for gaps that thinning would blur.
    """
    found = [(yield from _visible(drawing, exact))] if tolerance >= drawing.pixel else []
    for step in (0, 1 / 4):
        loose, grain = drawing.loose(step)
        reach = np.full_like(grain, tolerance) if step else np.minimum(tolerance, grain / 16)
        beside = yield from side_by_side(loose, reach, exact)
        found.append(beside.pick(beside.measures[:, 0] > 2 * drawing.grain_of(beside)))
        if corners:
            found.append((yield from touching(loose, reach, exact)))
    return found


def _visible(drawing: Drawing, exact: Keys) -> Search[Tally]:
    """The pairs that are within a pixel for ten pixels, or nearly, with their `close_lengths`.

    Where corners are dense, a glance at rough outlines settles the long borders first.
    """
    segments, pixel = drawing.segments, drawing.pixel
    segments = segments.pick(drawing.perimeter[segments.region] >= NEARLY * pixel)
    rough, long = thinned(segments, pixel), Tally.total([], 3)
    if 2 * len(rough.a) < len(segments.a):
        long = yield from close_lengths(rough, pixel, exact)
        long = long.pick(long.measures[:, :2].min(axis=1) >= 3 * VISIBLE * pixel)
    rest = yield from close_lengths(thinned(segments, pixel / 8), pixel, union([exact, long.keys]))
    return Tally.total([long, rest.pick(rest.measures[:, :2].max(axis=1) > NEARLY * pixel)], 3)


def _slender(drawing: Drawing, beside: Tally) -> Tally:
    """The pairs that run side by side too far to be corners that miss each other."""
    length, area = beside.measures.T
    gap = np.maximum(area / np.where(length, length, 1), area.sum() / (length.sum() or 1))
    grain = drawing.grain_of(beside)
    # Half a grain is long enough, and less if the gap is next to nothing.
    long = length > (10 * SLENDER * gap).clip(HAIRLINE * grain, grain / 2)
    return beside.pick(long & (length > SLENDER * gap))


def _ranked(kinds: list[Tally], certain: Keys) -> Keys:
    """Each uncertain pair once: kind after kind, and in a kind the longest first."""
    keys = np.concatenate([k.keys[np.argsort(-k.measures[:, 0], kind="stable")] for k in kinds])
    keys = keys[np.sort(np.unique(keys, return_index=True)[1])]
    return keys[~among(keys, certain)]
