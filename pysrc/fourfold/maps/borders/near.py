"""Three measures of outlines that come near each other without coinciding."""

import numpy as np

from fourfold.core import Progress, Search
from fourfold.geometry.outlines import Floats, Indices
from fourfold.maps.borders.arrays import Keys, Points, Tally, changes, share
from fourfold.maps.borders.boxes import nearby
from fourfold.maps.borders.segments import Segments, View

STEEPEST = 1 / 5  # the slope between two segments that still run side by side
COMPARING = Progress("Comparing outlines")


def close_lengths(segments: Segments, reach: float, settled: Keys) -> Search[Tally]:
    """How much of each of two outlines is within reach of the other.

    The measures are the two lengths, and how much of their sum is sealed.
    """
    parts = []
    for keys, i, j in nearby(segments, reach, settled):
        (ours, spots), (theirs, _) = (_covered(segments, *way, reach) for way in ((i, j), (j, i)))
        sealed = ours * segments.sealed[i] + theirs * segments.sealed[j]
        parts.append(Tally.of(keys, spots, ours, theirs, sealed))
        yield COMPARING
    return Tally.total(parts, 3)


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


def side_by_side(segments: Segments, reach: Floats, settled: Keys) -> Search[Tally]:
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
        parts.append(Tally.of(keys, view.spot(x0 + middle * (x1 - x0)), length, area))
        yield COMPARING
    return Tally.total(parts, 2)


def touching(segments: Segments, reach: Floats, settled: Keys) -> Search[Tally]:
    """The regions whose outlines cross, or come within reach anywhere."""
    parts = []
    for keys, i, j in nearby(segments, reach, settled):
        view = View.from_longer(segments, i, j)
        touch = view.crosses() | (view.end_gap() <= np.minimum(reach[i], reach[j]))
        _, x = view.crossing()
        parts.append(Tally.of(keys[touch], view.spot(x)[touch], np.zeros(touch.sum())))
        yield COMPARING
    return Tally.total(parts, 1)
