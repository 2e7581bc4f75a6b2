"""Listing by the sweep, for puzzles with few tilings and many dead ends that merge.

A weight is here the number of a node: a partial tiling, which is its parent and one more option.
Where equal states merge, the greater node takes over the pasts of the lesser. Every birth and merge
is logged. Read backward, the log tells which of them lead to a tiling; then those are replayed.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, limits
from fourfold.tiling.puzzle import Placement
from fourfold.tiling.solve.counting.batches import Weights
from fourfold.tiling.solve.counting.board import Job, NoRoomError
from fourfold.tiling.solve.counting.cover import Cover
from fourfold.tiling.solve.counting.encoding import Indices
from fourfold.tiling.solve.counting.stage import Stage, Weighing
from fourfold.tiling.solve.counting.sweep import Sweep

ROOT = 1  # the node with nothing placed
MOST_STEPS = 2**19  # of a replay: with more, tilings abound, and a plain search lists them sooner
MOST_PLACEMENTS = 2**23  # in all its partial tilings
TRACING = Progress("Tracing the tilings")


class Births(NamedTuple):
    """The nodes from `first` on, each made of its parent and one of the item's options."""

    first: int
    parents: NDArray[np.int32]
    item: int
    chosen: NDArray[np.integer]


class Merges(NamedTuple):
    winners: NDArray[np.int32]
    losers: NDArray[np.int32]


class History:
    """The log of a sweep. Its `at` and `reduce` stand in for those of `np.maximum`."""

    def __init__(self) -> None:
        self.log: list[Births | Merges] = []
        self.nodes, self.nbytes = ROOT + 1, 0

    def extend(self, stage: Stage, weights: Weights, chosen: Indices) -> Weights:
        small = chosen.astype(np.min_scalar_type(len(stage.options)))
        self.log.append(Births(self.nodes, weights.astype(np.int32), stage.item, small))
        self.nodes += len(chosen)
        self.nbytes += (5 + small.itemsize) * len(chosen)
        if self.nbytes > limits.COUNTING_BYTES // 4:
            raise NoRoomError
        return np.arange(self.nodes - len(chosen), self.nodes, dtype=np.int64)

    def at(self, stored: Weights, slots: Indices, weights: Weights, /) -> None:
        earlier = stored[slots]
        np.maximum.at(stored, slots, weights)
        self._merge(stored[slots], earlier)
        self._merge(stored[slots], weights)

    def reduce(self, weights: Weights, /) -> int:
        self._merge(np.full_like(weights, weights.max()), weights)
        return int(weights.max())

    def _merge(self, winners: Weights, nodes: Weights) -> None:
        lost = np.flatnonzero((nodes != 0) & (nodes != winners))
        self.log.append(Merges(winners[lost].astype(np.int32), nodes[lost].astype(np.int32)))
        self.nbytes += 8 * len(lost)

    def search_useful(self, ends: list[int]) -> Job[list[tuple[int, int, int, int]]]:
        """The steps that lead to these nodes, in order: `(node, source, item, option)`.

        The item of a merge is -1.
        """
        useful = np.zeros(self.nodes, dtype=np.bool_)
        useful[ends] = True
        steps: list[tuple[int, int, int, int]] = []
        while self.log:
            if isinstance(entry := self.log.pop(), Births):
                kept = np.flatnonzero(useful[entry.first : entry.first + len(entry.parents)])
                nodes, sources = entry.first + kept, entry.parents[kept]
                item, options = entry.item, entry.chosen[kept].tolist()
            else:
                kept = np.flatnonzero(useful[entry.winners])
                nodes, sources = entry.winners[kept].astype(np.intp), entry.losers[kept]
                item, options = -1, [0] * len(kept)
            useful[sources] = True
            steps += zip(nodes.tolist(), sources.tolist(), [item] * len(kept), options)
            if len(steps) > MOST_STEPS:
                raise NoRoomError
            if len(self.log) % 64 == 0:
                yield TRACING
        return steps[::-1]


def search_swept(cover: Cover) -> Job[list[list[Placement]]]:
    """Every tiling of a cover whose items are cells. With too many, `NoRoomError` is raised."""
    history, ends = History(), []
    sweep = Sweep(cover, Weighing(history.extend, history))
    while sweep.waiting:
        ends += yield from sweep.next_part()
    pasts: dict[int, list[list[Placement]]] = {ROOT: [[]]}
    work = 0
    for step, (node, source, item, option) in enumerate((yield from history.search_useful(ends))):
        if item < 0:
            pasts[node] += pasts.pop(source, [])  # A merge may be logged twice.
            continue
        placement = cover.placement(item, option)
        pasts[node] = [[*past, placement] for past in pasts[source]]
        if (work := work + sum(map(len, pasts[node]))) > MOST_PLACEMENTS:
            raise NoRoomError
        if step % 256 == 0:
            yield TRACING
    return [tiling for end in ends for tiling in pasts[end]]
