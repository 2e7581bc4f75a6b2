"""Improving a route, so that few placements straddle its front at any time.

The front is the edge between the cells that a sweep has passed and the rest. Its positions grow
exponentially with the front's length, so the cost of a route is the sum, over its steps, of a power
of that length. An edge that few placements straddle, as in a corridor, counts for less.

Simulated annealing lowers the cost. It finds what no flood does: to stop in a corridor, go to the
far end of the next room, and sweep that from end to end.
"""

from math import isqrt, log
from random import Random

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Search
from fourfold.tiling.solve.beam.routes import PLANNING, View
from fourfold.tiling.solve.placements import Matrix

Order = NDArray[np.intp]

STEPS, STEPS_PER_TURN = 50_000, 200
FIRST_HEAT = 0.02  # the share by which an early step may well raise the cost
FULL_EDGE, DOUBLING = 24, 16  # the length of the busiest edge, and that which doubles the positions
SHORT_RUN = 8  # cells


class Fronts:
    """The edges between cells, each with its length, and the cells' places in one view."""

    def __init__(self, view: View, neighbors: list[list[int]], matrix: Matrix) -> None:
        edges = [(a, b) for a, near in enumerate(neighbors) for b in near if a < b]
        straddling = [(matrix.masks[a] & matrix.masks[b]).bit_count() for a, b in edges]
        most = max([1, *straddling])
        self.lengths = np.array([isqrt(FULL_EDGE**2 * count // most) for count in straddling])
        self.ends = np.array(edges, dtype=np.intp).reshape(-1, 2).T
        self.places = np.array([cell for cell, _ in sorted(view, key=lambda each: each[1])])
        self.steps = np.arange(len(view), dtype=np.intp)

    def cost(self, order: Order | list[int]) -> float:
        """A logarithm. It is rounded, so that no platform's last digit settles a tie."""
        ranks = np.empty_like(self.steps)
        ranks[order] = self.steps
        one, other = ranks[self.ends]
        opened = np.bincount(np.minimum(one, other), self.lengths, len(order))
        closed = np.bincount(np.maximum(one, other), self.lengths, len(order))
        return round(log(np.exp2(((opened - closed).cumsum() / DOUBLING).clip(0, 900)).sum()), 6)

    def search_narrower(self, route: list[int], rng: Random) -> Search[list[int]]:
        """A route that costs no more than this one."""
        order = best = np.array(route, dtype=np.intp)
        cost = least = self.cost(order)
        for step in range(STEPS):
            allowed = cost - FIRST_HEAT * (1 - step / STEPS) * log(1 - rng.random())
            changed = self._changed(order, rng)
            if (new := self.cost(changed)) <= allowed:
                order, cost = changed, new
            if cost < least:
                best, least = order, cost
            if step % STEPS_PER_TURN == 0:
                yield PLANNING
        return [int(cell) for cell in best]

    def _changed(self, order: Order, rng: Random) -> Order:
        """Two runs of cells, side by side, are swapped or reversed, or swept in some direction."""
        start, middle, stop = sorted(rng.randrange(len(order) + 1) for _ in range(3))
        if rng.random() < 0.3:
            middle = start + rng.randint(1, SHORT_RUN)
            stop = middle + rng.randint(1, SHORT_RUN)
        if rng.random() < 0.15:
            cells, axes = order[start:stop], self.places.shape[1]
            keys = [
                self.places[cells, k] * rng.choice((1, -1)) for k in rng.sample(range(axes), axes)
            ]
            runs = [cells[np.lexsort(keys)]]
        else:
            runs = [
                run[:: rng.choice((1, -1))] for run in (order[start:middle], order[middle:stop])
            ]
            rng.shuffle(runs)
        return np.concatenate([order[:start], *runs, order[stop:]])
