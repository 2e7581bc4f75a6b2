"""The stages in order: equal segments, lines that meet, near misses and overlaps."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from fourfold.maps.borders.arrays import Floats, Keys, changes, pairs_of, union
from fourfold.maps.borders.lines import merge
from fourfold.maps.borders.near import GAPS, near_misses
from fourfold.maps.borders.overlaps import Interiors, overlaps
from fourfold.maps.borders.segments import Segments, segments_of, with_echoes
from fourfold.maps.borders.survey import survey
from fourfold.maps.regions import Outlines
from fourfold.search import InputError, Progress, Search, choose
from fourfold.search.errors import quoted

ADJACENCY = {"edge": "a shared line", "corner": "a shared point"}
AUTOMATIC = 1e-5  # of the map's extent
LARGEST = 1e150  # coordinate or tolerance: sums of lengths stay finite


@dataclass(frozen=True)
class Borders:
    """Every border once, as sorted rows `(i, j)` with i < j.

    `tolerance` is the one used, and `added` counts the borders that 0 would not give.
    """

    pairs: NDArray[np.int32]
    tolerance: float
    added: int


def find_borders(
    outlines: Outlines,
    *,
    adjacency: str = "edge",
    tolerance: float | None = None,
    geographic: bool = False,
) -> Search[Borders]:
    """Find the regions that share a line, or with `adjacency="corner"` a point.

    Overlaps and near misses count too, unless the tolerance is 0. `None` chooses one.
    If `geographic`, coordinates are longitude and latitude, and the map wraps around.

    >>> from fourfold.search import finish
    >>> square = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])
    >>> outlines = Outlines.of([[square], [square + (1, 0.5)], [square - 1]])
    >>> finish(find_borders(outlines)).pairs.tolist()
    [[0, 1]]
    """
    choose(ADJACENCY, adjacency, "adjacency")
    _check(outlines, tolerance)
    if not len(outlines.xy):
        return _borders(union([]), union([]), float(tolerance or 0))
    segments, poles = segments_of(outlines, geographic)
    tolerance = _automatic(segments) if tolerance is None else float(tolerance)
    yield Progress("Matching segments")
    lines = merge(with_echoes(segments, GAPS[0] * tolerance) if geographic else segments)
    yield Progress("Matching segments")
    found = yield from survey(lines, tolerance, geographic)
    corners = adjacency == "corner"
    exact = known = union(found.coinciding + ([found.corners()] if corners else []))
    if not tolerance:
        return _borders(exact, exact, tolerance)
    count = len(outlines.region_starts) - 1
    perimeters = np.bincount(segments.region, abs(segments.b - segments.a), count).astype(float)
    if corners:
        known = union([exact, *found.crossing, *found.close])
    elif found.runs:
        keys, lengths = (np.concatenate(column) for column in zip(*found.runs))
        known = union([exact, near_misses(keys, lengths, tolerance, perimeters)])
    interiors = Interiors(segments, poles, lines, perimeters)
    inside = yield from overlaps(interiors, found, known, tolerance)
    return _borders(union([known, inside]), exact, tolerance)


def _borders(keys: Keys, exact: Keys, tolerance: float) -> Borders:
    return Borders(pairs_of(keys).astype(np.int32), tolerance, len(keys) - len(exact))


def _check(outlines: Outlines, tolerance: object) -> None:
    if tolerance is not None:
        is_number = isinstance(tolerance, Real) and not isinstance(tolerance, bool)
        if not (is_number and 0 <= tolerance <= LARGEST):  # type: ignore[operator]
            raise InputError(
                f"tolerance must be a number from 0 to {LARGEST:g}, not {quoted(tolerance)}"
            )
    usable = abs(outlines.xy) <= LARGEST
    if not usable.all():
        vertex = np.argmin(usable.all(axis=1))
        region = np.searchsorted(outlines.ring_starts[outlines.region_starts], vertex, "right") - 1
        raise InputError(f"region {region} has a coordinate that is no number within ±{LARGEST:g}")


def _automatic(segments: Segments) -> float:
    """A small share of the map's extent, which a far outlier is not allowed to stretch."""
    firsts = np.flatnonzero(changes(segments.region))
    sizes = np.sort(_extents(segments, firsts))
    sizes = sizes[sizes > 0]
    if not len(sizes):
        return 0.0
    plausible = 10 * math.sqrt(len(sizes)) * float(sizes[(len(sizes) - 1) // 2])
    extent = min(float(_extents(segments, firsts[:1])[0]), plausible)
    return float(f"{AUTOMATIC * extent:.2g}")


def _extents(segments: Segments, firsts: NDArray[np.intp]) -> Floats:
    """The longer side of the box around each run of segments."""
    width, height = (
        np.maximum.reduceat(values, firsts) - np.minimum.reduceat(values, firsts)
        for values in (segments.a.real, segments.a.imag)
    )
    extents: Floats = np.maximum(width, height)
    return extents
