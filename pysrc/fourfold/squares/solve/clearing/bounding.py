"""Branch and bound over boxes of centers.

The *room* at a spot is its distance from the nearest obstacle. Each box has a *ceiling* on the
room within it, and a list of the obstacles that can be nearest there. A box whose ceiling is not
above the best room so far is dropped, and any other is cut in four.

The first ceiling is the room at the center plus the way to a corner. Along a ridge, such as the
middle of a corridor, that never comes down. But the room is also at most the mean distance of any
two obstacles, which is convex, and so greatest at a corner. For a corridor's walls it is constant.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from fourfold.core import Progress, Search
from fourfold.geometry.outlines import Flags, Floats, Indices
from fourfold.squares.solve.clearing.climbing import climb
from fourfold.squares.solve.clearing.rulers import Ruler

BATCH = 1 << 13  # listed obstacles, of the boxes that are cut at once
FEW = 500  # so few that the second ceiling is worth a try, however large the boxes
DIVE = 36  # cuts for which any room at all is sought, as an outline may be a mere hair
LOOKING = "Looking for room"
SIGNS = np.array([[-1.0, 1, -1, 1], [-1, -1, 1, 1]])


class Peak(NamedTuple):
    """The best center, if any was inside; its room; and a ceiling on the room anywhere."""

    center: Floats | None
    room: float
    ceiling: float


class Boxes(NamedTuple):
    """Boxes, with whether each center is inside the outline, and their lists end to end."""

    centers: Floats
    halves: Floats
    inside: Flags
    ceilings: Floats
    counts: Indices
    obstacles: Indices

    @property
    def owners(self) -> Indices:
        """The box of each listed obstacle."""
        return np.arange(len(self.counts), dtype=np.intp).repeat(self.counts)

    @property
    def firsts(self) -> Indices:
        """Where each list starts."""
        firsts: Indices = self.counts.cumsum() - self.counts
        return firsts

    def take(self, some: Indices) -> "Boxes":
        """These boxes, in this order."""
        counts = self.counts[some]
        shifts = (self.firsts[some] - counts.cumsum() + counts).repeat(counts)
        obstacles = self.obstacles[shifts + np.arange(len(shifts), dtype=np.intp)]
        centers, halves = self.centers[:, some], self.halves[:, some]
        return Boxes(centers, halves, self.inside[some], self.ceilings[some], counts, obstacles)


def search_peak(
    ruler: Ruler,
    bar: Callable[[float], float],
    noise: float,
    known: Peak | None = None,
    start: tuple[Boxes, Floats] | None = None,
) -> Search[Peak]:
    """The center with the most room. Once a room r is found, only one above `bar(r)` is sought.

    It is sought everywhere, or in the boxes of a `start`, which comes with each center's room.
    """
    center, room = known[:2] if known else (None, 0.0)
    dropped, stack, cuts = 0.0, [] if start else [whole(ruler)], 0
    while start or stack:
        (boxes, rooms), start = start or quartered(ruler, stack.pop()), None
        best = int(rooms.argmax())
        if improves := rooms[best] > room + noise:
            center, room = climb(ruler, boxes.centers[:, best], noise)
        cuts += 1
        least = 0.0 if center is None and cuts < DIVE else bar(room)
        order = np.argsort(-rooms, kind="stable")
        hopeful = boxes.ceilings[order] > least
        dropped = boxes.ceilings[order[~hopeful]].max(initial=dropped)
        if hopeful.any():
            boxes = _with_second_ceilings(ruler, boxes.take(order[hopeful]), room)
            hopeful = boxes.ceilings > least
            dropped = boxes.ceilings[~hopeful].max(initial=dropped)
            stack += _batches(boxes, np.flatnonzero(hopeful))
        ceilings = (float(waiting.ceilings.max()) for waiting in stack)
        peak = Peak(center, room, max(room, dropped, *ceilings)) if improves else None
        yield Progress(LOOKING, best=peak)
    return Peak(center, room, max(room, float(dropped)))


def whole(ruler: Ruler) -> Boxes:
    """One box of all centers."""
    terrain = ruler.terrain
    (low, high), count = terrain.corners[:, :, None], ruler.count
    lists = np.array([count], dtype=np.intp), np.arange(count, dtype=np.intp)
    inside = np.array([terrain.inside])
    return Boxes((low + high) / 2, (high - low) / 2, inside, np.array([np.inf]), *lists)


def quartered(ruler: Ruler, parents: Boxes) -> tuple[Boxes, Floats]:
    """Each box with its longer side halved twice, and the room at each new center.

    Outside the outline, the room counts as negative.
    """
    scales, halves, moves = ruler.scales(parents.centers, parents.halves), parents.halves, []
    for _ in range(2):
        is_wide = halves[0] * scales[0] >= halves[1] * scales[1]
        moves.append(halves / 2 * [is_wide, ~is_wide])
        halves = halves - moves[-1]
    shifts = sum(move[:, None] * signs[:, None] for move, signs in zip(moves, SIGNS))
    centers = (parents.centers[:, None] + shifts).reshape(2, -1)
    inherited: list[Any] = [np.concatenate([part] * 4, axis=-1) for part in (halves, *parents[2:])]
    boxes = Boxes(centers, *inherited)
    box, obstacles, firsts = boxes.owners, boxes.obstacles, boxes.firsts
    distances = ruler.distances(centers, box, obstacles)

    # A center is on the same side as its parent's, unless an odd number of walls lie between.
    inside, count = boxes.inside, len(parents.counts)
    if ruler.terrain.shores:
        reaches = np.tile(ruler.play(parents.centers, parents.halves).reach, 4).repeat(boxes.counts)
        near = np.flatnonzero((obstacles < ruler.terrain.shores) & (distances <= reaches))
        ways = parents.centers[:, box[near] % count], centers[:, box[near]]
        crossed = box[near[ruler.terrain.crosses(obstacles[near], *ways)]]
        inside = inside ^ (np.bincount(crossed, minlength=4 * count) % 2 == 1)

    play, nearest = ruler.play(centers, boxes.halves), np.minimum.reduceat(distances, firsts)
    ceilings = np.minimum(
        np.where(inside, nearest * play.grow, -nearest) + play.reach, boxes.ceilings
    )
    listed = distances <= ((ceilings + play.reach) / play.shrink).repeat(boxes.counts)
    counts = np.add.reduceat(listed, firsts, dtype=np.intp)
    rooms = np.where(inside, nearest, -np.abs(nearest))
    return Boxes(centers, boxes.halves, inside, ceilings, counts, obstacles[listed]), rooms


def _with_second_ceilings(ruler: Ruler, boxes: Boxes, room: float) -> Boxes:
    """Pair the obstacle that gives the lowest ceiling by itself with each of the others."""
    play = ruler.play(boxes.centers, boxes.halves)
    if play.reach[0] > room and len(boxes.obstacles) > FEW:
        return boxes
    box, firsts, count = boxes.owners, boxes.firsts, len(boxes.counts)
    corners = (boxes.centers[:, None] + boxes.halves[:, None] * SIGNS[:, :, None]).reshape(2, -1)
    corner = (box + count * np.arange(4, dtype=np.intp)[:, None]).ravel()
    distances = ruler.distances(corners, corner, np.tile(boxes.obstacles, 4)).reshape(4, -1)
    alone = distances.max(axis=0)
    lowest = np.flatnonzero(alone == np.minimum.reduceat(alone, firsts)[box])
    partner = lowest[np.searchsorted(lowest, firsts)]
    means = (distances + distances.take(partner[box], axis=1)).max(axis=0) / 2
    ceilings = np.minimum.reduceat(means, firsts) * play.grow / play.shrink + play.sag
    return boxes._replace(ceilings=np.minimum(ceilings, boxes.ceilings))


def _batches(boxes: Boxes, some: Indices) -> Iterator[Boxes]:
    """Some boxes in batches, of which the first comes last, to be on top of the stack."""
    batch = boxes.counts[some].cumsum() // BATCH
    cuts = [*np.flatnonzero(np.diff(batch, prepend=-1)).tolist(), len(some)]
    return (boxes.take(some[start:end]) for end, start in pairwise(reversed(cuts)))
