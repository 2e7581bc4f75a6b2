"""The peak, while one point is dragged and the rest stay.

The *favorite* is the peak for the rest, and it stands unless the point is in its shape. Then the
peak is either near the favorite, in one of some boxes that are cut once and kept; or it is the
*runner-up*, which is too far off for the point to matter.

The runner-up is the peak once the favorite's center is an obstacle whose distances count a third.
With room r, it is 3r from there, and so clear of the point if r is half the favorite's room.
Less is of no interest: wherever the point is, it leaves so much within the favorite's own shape.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np

from fourfold.core import Progress, Search
from fourfold.geometry.outlines import Floats
from fourfold.squares.solve.clearing.bounding import (
    LOOKING,
    Boxes,
    Peak,
    quartered,
    search_peak,
    whole,
)
from fourfold.squares.solve.clearing.rulers import Ruler

T = TypeVar("T")

LEFT = 0.49  # of the favorite's room: a half, less what the ground may take
FINEST = 1 / 64  # of the same: the reach of a box that is kept
LISTED = 1 << 16  # obstacles, and four for each that there is: past that, the boxes stay coarser


class Kept(Generic[T]):
    """A search that runs once. Each step of a drag may cancel the last, and takes over its work."""

    def __init__(self, search: Search[T]) -> None:
        self._steps = self._run(search)

    def result(self) -> Search[T]:
        """Go on until it is known."""
        for _ in self._steps:
            yield Progress(LOOKING)
        return self._result

    def _run(self, search: Search[T]) -> Search[None]:
        self._result = yield from search


class Contest:
    """What is known of the rest. The arguments are those of the search that found the favorite."""

    def __init__(
        self, rest: Ruler, bar: Callable[[float], float], noise: float, favorite: Peak
    ) -> None:
        self.rest, self.bar, self.noise, self.favorite = rest, bar, noise, favorite
        self._rivals = Kept(self._search_rivals())

    def winner(self, ruler: Ruler) -> Search[Peak]:
        """The peak, for a ruler of the rest and then the point."""
        if _beside_last(ruler, self.favorite).room == self.favorite.room:
            return self.favorite
        runner_up, boxes, rooms = yield from self._rivals.result()
        peak = _beside_last(ruler, runner_up)
        distances, play = _to_last(ruler, boxes.centers), ruler.play(boxes.centers, boxes.halves)
        rooms = np.minimum(rooms, distances)
        ceilings = np.minimum(boxes.ceilings, distances * play.grow + play.reach)
        hopeful = np.flatnonzero(ceilings >= rooms.max(initial=peak.room))
        if len(hopeful):
            boxes = boxes._replace(ceilings=ceilings).take(hopeful)
            lists = np.insert(boxes.obstacles, boxes.firsts, ruler.count - 1)
            start = boxes._replace(counts=boxes.counts + 1, obstacles=lists), rooms[hopeful]
            peak = yield from search_peak(ruler, self.bar, self.noise, peak, start)
        return peak._replace(ceiling=max(peak.ceiling, runner_up.ceiling))

    def _search_rivals(self) -> Search[tuple[Peak, Boxes, Floats]]:
        """The runner-up; and the boxes where the rest may leave more, with each center's room."""
        rest, (center, room, _) = self.rest, self.favorite
        assert center is not None
        shunning, least = rest.with_point(center, 1 / 3), Peak(center, LEFT * room, np.inf)
        runner_up = yield from search_peak(shunning, self.bar, self.noise, least)
        boxes = whole(rest)
        while True:
            boxes, rooms = quartered(rest, boxes)
            play = rest.play(boxes.centers, boxes.halves)
            nearest = _to_last(shunning, boxes.centers) * play.shrink - play.reach / 3
            kept = np.flatnonzero(
                (boxes.ceilings > runner_up.ceiling) & (nearest <= runner_up.ceiling)
            )
            boxes, is_fine = boxes.take(kept), (play.reach[kept] <= FINEST * room).all()
            if is_fine or len(boxes.obstacles) > LISTED + 4 * rest.count:
                return runner_up, boxes, rooms[kept]
            yield Progress(LOOKING)


def _to_last(ruler: Ruler, spots: Floats) -> Floats:
    """From each spot to the last obstacle."""
    each = np.arange(spots.shape[1], dtype=np.intp)
    return ruler.distances(spots, each, np.full_like(each, ruler.count - 1))


def _beside_last(ruler: Ruler, peak: Peak) -> Peak:
    """A peak with the room that the last obstacle leaves it."""
    assert peak.center is not None
    return peak._replace(room=min(peak.room, float(_to_last(ruler, peak.center[:, None])[0])))
