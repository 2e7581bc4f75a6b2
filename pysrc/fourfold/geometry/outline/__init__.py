"""An outline: the part of the plane, or of the globe, that an answer must stay inside.

edges    the edges of many rings as one graph, and what a ray crosses
noding   cutting edges wherever they meet
union    from any regions to one outline
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from fourfold.geometry.antimeridian import subdivided, wrapped
from fourfold.geometry.globe import degrees_window
from fourfold.geometry.outline.edges import marks_to_west, spots_of
from fourfold.geometry.outlines import Flags, Floats, Outlines, successors
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle, as_window


@dataclass(frozen=True, eq=False)
class Outline:
    """Rings with the inside on their left, when y points up. They meet only at corners.

    Ring r is `xy[ring_starts[r]:ring_starts[r + 1]]`, and closes by itself. In `degrees`, edges
    are straight in longitude and latitude, and the globe is cut open along ±180.
    """

    xy: Floats
    ring_starts: NDArray[np.int32]
    degrees: bool = False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outline) and self.listed == other.listed

    @property
    def region(self) -> Outlines:
        """The same rings, as a map of one region."""
        return Outlines(self.xy, self.ring_starts, np.array([0, len(self.rings)], dtype=np.int32))

    @cached_property
    def rings(self) -> list[Floats]:
        """The corners of each ring."""
        return [self.xy[start:end] for start, end in pairwise(self.ring_starts.tolist())]

    @cached_property
    def listed(self) -> list[list[list[float]]]:
        """The same, as plain lists."""
        return [ring.tolist() for ring in self.rings]

    @cached_property
    def ahead(self) -> Floats:
        """Where the edge from each corner ends."""
        return self.xy[successors(self.region)]

    @cached_property
    def window(self) -> Rectangle:
        """The bounding box. In degrees it goes the short way round, and may pass 180."""
        if self.degrees:
            return degrees_window(Points(subdivided(self.region, short_way=False).xy))
        return as_window(self.region.bounds())

    def holds(self, xy: Floats) -> Flags:
        """Which of these spots are inside. One that is on an edge may count either way."""
        x, y = xy.T
        spots = (wrapped(x) if self.degrees else x) + 1j * y
        tails, heads = spots_of(self.xy), spots_of(self.ahead)
        return marks_to_west(spots, tails, heads, np.ones(len(tails), np.uint64)).astype(np.bool_)

    @cached_property
    def walls(self) -> tuple[Floats, Floats]:
        """The two ends of each edge that has the outside beside it, in no set direction.

        Along the cut in the globe, that is where only one of its two sides has an edge.
        """
        tails, heads = self.xy, self.ahead
        on_cut = self.degrees & (np.abs(tails[:, 0]) == 180) & (tails[:, 0] == heads[:, 0])
        ends = np.sort(np.concatenate([tails[on_cut, 1], heads[on_cut, 1]])).reshape(-1, 2)
        ends = ends[ends[:, 0] < ends[:, 1]]
        south, north = (np.column_stack([np.full(len(ends), 180.0), end]) for end in ends.T)
        return np.concatenate([tails[~on_cut], south]), np.concatenate([heads[~on_cut], north])
