"""Every way to cover a board with any number of each piece, as the paths of a decision diagram.

A sweep that counts no copies has few positions: just the sets of covered cells. Each that may live
is a node, and each placement on its first open cell is an arc. Node 0 is the empty board, the last
node is the full one, and every arc leads to a node of a later cell.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Search
from fourfold.tiling.solve.beam.course import Course, Numbers, by_first_open
from fourfold.tiling.solve.beam.lookahead import Walls, Window
from fourfold.tiling.solve.beam.sweep import SWEEPING, WORK_PER_TURN

MOST_WAITING = 2**24  # bytes of covered cells
ARCS_PER_TURN = 2**17


class Diagram(NamedTuple):
    """Arc k places a copy of `pieces[k]`, and leads from node `tails[k]` to node `heads[k]`.

    The arcs are sorted by tail, and those of one cell lie between two `stages`. A head of -1 is
    a dead position.
    """

    tails: Numbers
    heads: Numbers
    pieces: Numbers
    stages: list[int]
    nodes: int

    @property
    def has_cover(self) -> bool:
        return bool((self.heads == self.nodes - 1).any())

    def search_best(self, scores: Sequence[int]) -> Search[list[int]]:
        """The copies of each piece in a cover with the highest score. There must be a cover."""
        points, work = np.array(scores, dtype=np.float64), 0
        ahead = np.full(self.nodes + 1, -np.inf)  # the most that is still to be scored
        ahead[self.nodes - 1] = 0

        def worth(arcs: slice) -> NDArray[np.float64]:
            total: NDArray[np.float64] = points[self.pieces[arcs]] + ahead[self.heads[arcs]]
            return total

        for stop, start in pairwise(reversed(self.stages)):
            np.maximum.at(ahead, self.tails[start:stop], worth(slice(start, stop)))
            if (work := work + stop - start + 500) > ARCS_PER_TURN:
                work = 0
                yield SWEEPING
        node, copies = 0, [0] * len(scores)
        while node != self.nodes - 1:
            start, stop = self.tails.searchsorted(np.array([node, node + 1], dtype=np.int32))
            arc = start + worth(slice(start, stop)).argmax()
            copies[self.pieces[arc]] += 1
            node = self.heads[arc]
        return copies


def search_diagram(course: Course, most_arcs: int) -> Search[Diagram | None]:
    """The diagram, or None if it is too large.

    Positions wait at their first open cell, with the arcs that led to them.
    """
    walls, width = Walls(course), 8 * (course.area // 64 + 1)
    heads = np.empty(most_arcs + 1, dtype=np.int32)  # The spare one leads to the empty board.
    waiting = {0: [(np.zeros((1, width), dtype=np.uint8), np.array([most_arcs]))]}
    tails, pieces, stages, nodes, held, work = [], [], [0], 0, 1, 0
    while (cell := min(waiting, default=course.area)) < course.area:
        arrived, arcs = map(np.concatenate, zip(*waiting.pop(cell)))
        merged, which = np.unique(arrived.view(f"V{width}").ravel(), return_inverse=True)
        covered, looks = merged.view(np.uint8).reshape(-1, width), []
        window, usable = Window(course, walls, cell), np.ones(len(course.stock), dtype=np.bool_)
        for batch in window.batches(len(covered)):
            some = covered[batch]
            lives, alive = window.look(some, np.tile(usable, (len(some), 1)))
            looks.append((lives, alive[: window.choices] & lives))
            if (work := work + window.work(len(some))) > WORK_PER_TURN:
                work = 0
                yield SWEEPING
        lives, options = map(np.hstack, zip(*looks))
        numbers = np.where(lives, nodes + lives.cumsum(dtype=np.int32) - 1, -1)
        parents, choices = np.nonzero(options.T)
        heads[arcs], nodes = numbers[which], nodes + int(lives.sum())
        held += len(parents) - len(arrived)
        if held * width > MOST_WAITING or stages[-1] + len(parents) > most_arcs:
            return None
        children = course.placing(cell, covered[parents], choices)
        for onward, part in by_first_open(children):
            waiting.setdefault(onward, []).append((children[part], stages[-1] + part))
        tails.append(numbers[parents])
        pieces.append(course.pieces[course.starts[cell] + choices])
        stages.append(stages[-1] + len(parents))
    for _, arcs in waiting.get(course.area, []):
        heads[arcs] = nodes
    last = max(1, nodes)  # The empty board is never the full one, even if it is dead.
    return Diagram(np.hstack(tails), heads[: stages[-1]], np.hstack(pieces), stages, last + 1)
