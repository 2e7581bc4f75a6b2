"""The stages in order: lines that coincide, overlaps, and outlines that come near."""

from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, Search, choose
from fourfold.core.errors import quoted
from fourfold.geometry.outlines import Outlines
from fourfold.maps.borders.arrays import Keys, PairSums, among, pairs_of, union
from fourfold.maps.borders.exact import equal_segments, rounding_of, shared_lines, shared_points
from fourfold.maps.borders.inference import Tracing, by_eye, within
from fourfold.maps.borders.overlaps import overlaps
from fourfold.maps.borders.segments import segments_of, with_echoes
from fourfold.maps.regions import Inferred

ADJACENCY = {"edge": "a shared line", "corner": "a shared point"}
LARGEST = 1e150  # coordinate or tolerance: sums of lengths stay finite
PIXELS = 1000  # along the map's longer side


@dataclass(frozen=True)
class Borders:
    """Every border once, as sorted rows `(i, j)` with i < j, and those that are not exact."""

    pairs: NDArray[np.int32]
    inferred: tuple[Inferred, ...] = ()


def find_borders(
    outlines: Outlines,
    *,
    adjacency: str = "edge",
    tolerance: float | None = None,
    geographic: bool = False,
) -> Search[Borders]:
    """Find the regions that share a line, or with `adjacency="corner"` a point.

    Regions that look like neighbors count too. A `tolerance` says instead how wide a gap may be,
    and 0 keeps only what coincides. If `geographic`, coordinates are longitude and latitude,
    and the map wraps around.

    >>> from fourfold.core import finish
    >>> square = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])
    >>> outlines = Outlines.of([[square], [square + (1.001, 0.5)], [square - 1]])
    >>> finish(find_borders(outlines)).pairs.tolist()
    [[0, 1]]
    """
    choose(ADJACENCY, adjacency, "adjacency")
    _check(outlines, tolerance)
    if not len(outlines.xy):
        return _borders(union([]), [])
    rings, poles = segments_of(outlines, geographic)
    pixel = max(float(np.ptp(column)) for column in outlines.xy.T) / PIXELS
    reach = max(pixel, float(tolerance or 0))
    segments = with_echoes(rings, reach) if geographic else rings
    rounding, corners = rounding_of(segments, geographic), adjacency == "corner"
    exact, sealed = yield from equal_segments(segments)
    exact = union([exact, (yield from shared_lines(segments, rounding, exact))])
    points = (yield from shared_points(segments, rounding, exact)) if corners else union([])
    if tolerance == 0:
        return _borders(union([exact, points]), [])

    perimeter = np.bincount(rings.region, rings.length, len(outlines.region_starts) - 1)
    tracing = Tracing(segments._replace(sealed=sealed), pixel, perimeter.astype(float))
    inside = yield from overlaps(rings, poles, 2 * tracing.grain, exact)
    if tolerance is None:
        found = yield from by_eye(tracing, exact, inside, corners)
    else:
        found = [inside, *(yield from within(tracing, exact, float(tolerance), corners))]
    return _borders(union([exact, points]), found, geographic)


def _borders(exact: Keys, found: list[PairSums], geographic: bool = False) -> Borders:
    every = PairSums.total(found, 1)
    keys, spots, _ = every.pick(~among(every.keys, exact))
    spots[geographic & (spots.real < -180)] += 360  # These were found on echoes.
    inferred = map(Inferred, *pairs_of(keys).T.tolist(), spots.real.tolist(), spots.imag.tolist())
    return Borders(pairs_of(union([exact, keys])).astype(np.int32), tuple(inferred))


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
