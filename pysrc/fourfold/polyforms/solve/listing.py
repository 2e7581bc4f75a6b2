"""List polyominoes by growing each smaller one by a cell, one bounding box at a time.

Every polyomino has a cell whose removal leaves a polyomino, in the same box or
in one that is a row or a column smaller. Of the ways that a shape can lie, the
list keeps the *standard* one: no taller than wide, and with the least code.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, choose, limits, whole_number
from fourfold.polyforms.lattice import MIRROR, SQUARE, STILL, TRANSPOSE, Lattice, Motion
from fourfold.polyforms.solve.bitmaps import (
    NO_CODES,
    Box,
    Codes,
    destinations,
    distinct,
    image,
    rearranged,
    set_bits,
    spread,
)
from fourfold.polyforms.solve.blocks import Block
from fourfold.polyforms.words import polyforms

BATCH = 8192  # shapes handled at once: small enough to stay in the cache


class Shelf(NamedTuple):
    """Shapes with one bounding box, in order of their codes: bitmaps of squares, or else bytes."""

    box: Box | Block
    codes: NDArray[Any]

    def batches(self) -> Iterator[NDArray[Any]]:
        """The codes, a few thousand at a time."""
        return (self.codes[start : start + BATCH] for start in range(0, len(self.codes), BATCH))


def listed_degree(n: object, kind: str, lattice: Lattice = SQUARE) -> int:
    """The degree, once it is seen to be one that can be listed."""
    most = choose(limits.LISTED_DEGREE[lattice.name], kind, "the kind")
    return whole_number(n, f"the degree of {kind} {polyforms(lattice)} to list", 1, most)


def shelves(n: int, kind: str) -> Iterator[Shelf | Progress]:
    """All polyominoes of n cells, the flattest first, with progress in between."""
    boxes = [Box(w, h) for h in range(1, n + 1) for w in range(h, n + 2 - h)]
    free: dict[tuple[int, Box], Codes] = {(1, Box(1, 1)): np.ones(1, dtype=np.uint64)}
    for done, box in enumerate(boxes):
        for size in range(max(2, box.width + box.height - 1), min(n, box.width * box.height) + 1):
            found = [NO_CODES]
            for parents, allowed in _parents(free, size - 1, box):
                found.append(distinct(_children(parents, allowed, box)))
                yield Progress("Growing shapes", (done / len(boxes)) ** 3)
            free[size, box] = distinct(np.concatenate(found))
        if (n, box) in free:
            yield from _of_kind(free.pop((n, box)), box, kind)


def _parents(
    free: dict[tuple[int, Box], Codes], size: int, box: Box
) -> Iterator[tuple[Codes, Codes]]:
    """Batches of smaller shapes set in the box, each with the cells where it may grow."""
    w, h = box
    same = free.get((size, box), NO_CODES)
    placed = [(same, ~np.uint64(0))]
    if len(lower := free.get((size, Box(w, h - 1)), NO_CODES)):
        placed += [(lower, box.row(h - 1)), (lower << np.uint64(w), box.row(0))]
    if len(narrower := free.get((size, Box(w - 1, h)), NO_CODES)):
        for motion in (STILL, TRANSPOSE) if w - 1 == h else (STILL,):
            at_left = rearranged(narrower, destinations(Box(w - 1, h), motion, box))
            placed += [(at_left, box.column(w - 1)), (at_left << np.uint64(1), box.column(0))]
    parents = np.concatenate([codes for codes, _ in placed])
    allowed = np.concatenate([spread(codes, box) & ~codes & mask for codes, mask in placed])
    for start in range(0, len(parents), BATCH):
        yield parents[start : start + BATCH], allowed[start : start + BATCH]


def _children(parents: Codes, allowed: Codes, box: Box) -> Codes:
    """Each parent with each allowed cell added, in standard position.

    A child's image is its parent's image with one more bit, so only parents are ever turned.
    """
    parent, cell = set_bits(allowed)
    least = np.full(len(parent), 2**64 - 1, dtype=np.uint64)
    for motion in keeping(box, "free"):
        bits = destinations(box, motion, box)
        np.minimum(least, rearranged(parents, bits).take(parent) | bits.take(cell), out=least)
    return least


def keeping(box: Box, kind: str) -> list[Motion]:
    """The motions of this kind that leave the box as it is."""
    return [motion for motion in SQUARE.motions(kind) if box.after(motion) == box]


def _of_kind(free: Codes, box: Box, kind: str) -> Iterator[Shelf]:
    """The one-sided or fixed shapes that the free ones stand for."""
    if kind == "free":
        yield Shelf(box, free)
    elif kind == "one-sided":
        mirrored = [image(free, box, MIRROR.then(turn)) for turn in keeping(box, kind)]
        yield Shelf(box, distinct(np.concatenate([free, np.minimum.reduce(mirrored)])))
    else:
        fixed = distinct(np.concatenate([image(free, box, m) for m in keeping(box, "free")]))
        yield Shelf(box, fixed)
        if box.width != box.height:
            yield Shelf(box.after(TRANSPOSE), np.sort(image(fixed, box, TRANSPOSE)))
