"""The rings of many regions, in flat arrays, and the names of the commonest kinds of array."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Flags: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]


@dataclass(frozen=True)
class Outlines:
    """The rings of every region, in flat arrays.

    Ring r is `xy[ring_starts[r]:ring_starts[r + 1]]`, and closes by itself.
    Region i owns the rings from `region_starts[i]` up to `region_starts[i + 1]`.
    A spot is in a region when it is inside an odd number of its rings.
    """

    xy: Floats
    ring_starts: NDArray[np.int32]
    region_starts: NDArray[np.int32]

    @classmethod
    def of(cls, regions: Iterable[Sequence[Floats]]) -> "Outlines":
        """Outlines from each region's list of rings."""
        regions = list(regions)
        rings = [ring for region in regions for ring in region]
        xy = np.concatenate([np.zeros((0, 2)), *rings])
        return cls(xy, starts([len(ring) for ring in rings]), starts([len(r) for r in regions]))

    @classmethod
    def simple(cls, xy: Floats, ring_starts: NDArray[np.int32]) -> "Outlines":
        """Outlines of one ring a region."""
        return cls(xy, ring_starts, np.arange(len(ring_starts), dtype=np.int32))

    def __iter__(self) -> Iterator[list[Floats]]:
        rings = [self.xy[start:end] for start, end in pairwise(self.ring_starts.tolist())]
        return (rings[first:last] for first, last in pairwise(self.region_starts.tolist()))

    def bounds(self) -> tuple[float, float, float, float]:
        """`(x0, y0, x1, y1)` around everything, and never without area."""
        corners = self.xy if len(self.xy) else np.zeros((1, 2))
        (x0, x1), (y0, y1) = ((float(each.min()), float(each.max())) for each in corners.T)
        spare = max(x1 - x0, y1 - y0) or max(1.0, abs(x0), abs(y0))
        return x0, y0, x1 if x1 > x0 else x0 + spare, y1 if y1 > y0 else y0 + spare

    def centers(self) -> Floats:
        """The mean of each region's corners; the origin for a region with none."""
        counts = np.diff(self.ring_starts[self.region_starts])
        owner = np.repeat(np.arange(len(counts)), counts)
        sums = [np.bincount(owner, column, len(counts)) for column in self.xy.T]
        centers: Floats = np.stack(sums, axis=1) / np.maximum(counts, 1)[:, None]
        return centers


def starts(lengths: Sequence[int] | NDArray[Any]) -> NDArray[np.int32]:
    """Where each run begins when runs of these lengths lie end to end, and where the last ends."""
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)


def successors(outlines: Outlines) -> Indices:
    """For each corner, the next one around its ring."""
    first, end = outlines.ring_starts[:-1], outlines.ring_starts[1:]
    following = np.arange(1, len(outlines.xy) + 1, dtype=np.intp)
    following[end[end > first] - 1] = first[end > first]
    return following


def run_of(run_starts: NDArray[np.int32]) -> Indices:
    """The run that each item is in: the ring of each corner, or the region of each ring."""
    return np.repeat(np.arange(len(run_starts) - 1, dtype=np.intp), np.diff(run_starts))


def packed(rings: Sequence[Sequence[tuple[float, float]]]) -> tuple[Floats, NDArray[np.int32]]:
    """`(xy, starts)`, such that ring `i` is `xy[starts[i] : starts[i + 1]]`."""
    starts = np.array([0, *map(len, rings)], dtype=np.int32).cumsum(dtype=np.int32)
    values = chain.from_iterable(chain.from_iterable(rings))
    return np.fromiter(values, dtype=np.float64, count=2 * int(starts[-1])).reshape(-1, 2), starts


def box_rings(bounds: Any) -> Floats:
    """The four corners of each `(x0, y0, x1, y1)`, counterclockwise when y points up."""
    table = np.asarray(bounds, dtype=np.float64).reshape(-1, 4)
    return table[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 2)
