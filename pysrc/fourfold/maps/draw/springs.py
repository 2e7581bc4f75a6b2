"""Two ways to draw a connected graph with springs. A spot is the complex number x + iy.

*Stress* makes distances on the page follow distances in the graph. That suits a flat map, but
folds one that wraps a globe. *Tutte's* way pins one face and lets rubber bands pull the rest
inside it, which never crosses the edges of a 3-connected planar graph.
"""

from collections.abc import Collection
from itertools import islice
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search
from fourfold.geometry.graphs import Graph
from fourfold.geometry.outlines import Floats

Positions: TypeAlias = NDArray[np.complex128]

PLACING = Progress("Placing the nodes")
PIVOTS = 30
ALL_PIVOTS = 150  # up to so many nodes, each is a pivot
TUTTE_NODES = 5_000  # at most
TANGLED = 0.15  # crossings per edge
TINY = 1e-12


class Links:
    """Every edge in both directions, from `tails[i]` to `heads[i]`."""

    def __init__(self, graph: Graph) -> None:
        self.count = len(graph)
        self.tails = np.repeat(np.arange(self.count, dtype=np.intp), list(map(len, graph)))
        self.heads = np.array([other for others in graph for other in others], dtype=np.intp)

    def total(self, values: Floats) -> Floats:
        """For each node, the sum over the links that leave it."""
        return np.asarray(np.bincount(self.tails, values, self.count), dtype=np.float64)

    def resultant(self, forces: Positions) -> Positions:
        return np.asarray(self.total(forces.real) + 1j * self.total(forces.imag), np.complex128)

    def spans(self, spots: Positions) -> Positions:
        return spots[self.tails] - spots[self.heads]


def drawing(graph: Graph) -> Search[Positions]:
    """The stress drawing, unless it is tangled and Tutte's is far less so."""
    if len(graph) < 3:
        return np.arange(len(graph), dtype=np.complex128)
    links = Links(graph)
    spots = yield from by_stress(graph, links)
    if len(graph) <= TUTTE_NODES and len(links.tails) <= 6 * len(graph) - 12:
        knots = yield from tangle(spots, links)
        if knots > TANGLED and (face := (yield from outer_face(graph))):
            flat = yield from by_tutte(links, face)
            if (yield from tangle(flat, links)) < knots / 4:
                return flat
    return spots


def hops(graph: Graph, start: int, avoid: Collection[int] = ()) -> Search[list[int]]:
    """How many edges each node is from `start`; -1 for those out of reach."""
    distance, queue = [-1] * len(graph), [start]
    distance[start] = 0
    for done, node in enumerate(queue):
        for other in graph[node]:
            if distance[other] < 0 and other not in avoid:
                distance[other] = distance[node] + 1
                queue.append(other)
        if done % 4096 == 0:
            yield PLACING
    return distance


def by_stress(graph: Graph, links: Links) -> Search[Positions]:
    """Move each node to where its neighbors and a few far-flung pivots would have it."""
    count = len(graph)
    pivots, rows, nearest = [], [], np.full(count, np.inf, dtype=np.float64)
    for _ in range(count if count <= ALL_PIVOTS else PIVOTS):
        pivots.append(int(nearest.argmax()))
        rows.append(np.array((yield from hops(graph, pivots[-1])), dtype=np.float64))
        nearest = np.minimum(nearest, rows[-1])
    distances = np.stack(rows)
    # A pivot speaks for the nodes around it, though for fewer of them from close by.
    weights = np.minimum(count / len(pivots), distances) / np.maximum(distances, 1) ** 2
    stiffness = weights.sum(axis=0) + links.total(np.ones(len(links.tails), dtype=np.float64))
    spots = first_guess(distances)
    for _ in range(min(20 + 2 * count, 60)):
        force = links.resultant(spring(links.spans(spots), 1.0))
        for block in np.array_split(np.arange(count, dtype=np.intp), count // 4096 + 1):
            spans = spots[block] - spots[pivots][:, None]
            force[block] += (weights[:, block] * spring(spans, distances[:, block])).sum(axis=0)
            yield PLACING
        spots = spots + 0.9 * force / stiffness
    return spots


def spring(spans: Positions, rest: Floats | float) -> Positions:
    """The move that would bring each span to its length at rest."""
    moves: Positions = spans * (rest / (np.abs(spans) + TINY) - 1)
    return moves


def first_guess(distances: Floats) -> Positions:
    """The two main axes of the distances to the pivots, by power iteration."""
    rng, rest = Random(0), distances**2
    rest -= rest.mean(axis=0)
    rest -= rest.mean(axis=1, keepdims=True)
    axes = []
    for _ in range(2):
        products = np.einsum("in,jn->ij", rest, rest)
        mix = np.array([rng.random() for _ in products], dtype=np.float64)
        for _ in range(min(4 * len(mix), 50)):
            mix = products @ mix
            mix /= np.sqrt(mix @ mix) + TINY
        axes.append(mix @ rest)
        rest -= np.outer(mix, axes[-1])
    spots = axes[0] + 1j * axes[1]
    # Nodes with the same distances would otherwise never part.
    nudges = np.array([complex(rng.random(), rng.random()) for _ in spots], dtype=np.complex128)
    guess: Positions = spots * distances.max() / (2 * np.abs(spots).max() + TINY) + 0.2 * nudges
    return guess


def outer_face(graph: Graph) -> Search[list[int]]:
    """A short cycle at a busy node that does not cut the graph in two; empty if none turns up."""
    busiest = sorted(range(len(graph)), key=lambda node: -len(graph[node]))
    edges = ((node, other) for node in busiest for other in graph[node][-4:])
    for a, b in islice(edges, 24):
        distance = yield from hops(graph, b, {a})
        ways_back = [node for node in graph[a] if distance[node] > 0]
        if not ways_back:
            continue
        cycle = [a, min(ways_back, key=distance.__getitem__)]
        while cycle[-1] != b:
            closer = distance[cycle[-1]] - 1
            cycle.append(next(node for node in graph[cycle[-1]] if distance[node] == closer))
        rim = set(cycle)
        inside = next((node for node in busiest if node not in rim), None)
        if inside is None or (yield from hops(graph, inside, rim)).count(-1) == len(cycle):
            return cycle
    return []


def by_tutte(links: Links, face: list[int]) -> Search[Positions]:
    """Any strengths of band avoid crossings, so tighten those with room, to even the faces."""
    spots = np.zeros(links.count, dtype=np.complex128)
    spots[face] = -1j * np.exp(2j * np.pi * np.arange(len(face), dtype=np.float64) / len(face))
    strengths = np.ones(len(links.tails), dtype=np.float64)
    for _ in range(16):
        spots = yield from at_rest(spots, links, strengths, face)
        strengths *= np.sqrt(room_beside(spots, links) + 1e-7)
        strengths = np.maximum(strengths / strengths.max(), 1e-7)
    return spots


def room_beside(spots: Positions, links: Links) -> Floats:
    """The area of the wedges between each edge and the next ones around both its ends."""
    spans = links.spans(spots)
    around = np.lexsort((np.angle(spans), links.tails))
    firsts = np.searchsorted(links.tails, np.arange(links.count, dtype=np.intp))
    following = np.roll(around, -1)
    following[np.roll(firsts, -1) - 1] = around[firsts]
    wedges = np.maximum((np.conj(spans[around]) * spans[following]).imag, 0)
    room = np.bincount(around, wedges) + np.bincount(following, wedges)
    there, back = np.lexsort((links.heads, links.tails)), np.lexsort((links.tails, links.heads))
    room[there] += room[back]
    return np.asarray(room, dtype=np.float64)


def at_rest(
    spots: Positions, links: Links, strengths: Floats, pinned: list[int]
) -> Search[Positions]:
    """Where the bands' pulls cancel, by preconditioned conjugate gradients."""
    give = 1 / links.total(strengths)
    give[pinned] = 0
    force = -links.resultant(strengths * links.spans(spots))
    direction = give * force
    unrest = np.vdot(force, direction).real
    enough = max(unrest * 1e-8, TINY**2)
    for _ in range(150):
        if unrest <= enough:
            break
        response = links.resultant(strengths * links.spans(direction))
        step = unrest / np.vdot(direction, response).real
        spots, force = spots + step * direction, force - step * response
        before, unrest = unrest, np.vdot(force, give * force).real
        direction = give * force + unrest / before * direction
        yield PLACING
    return spots


def tangle(spots: Positions, links: Links) -> Search[float]:
    """How many edges an edge crosses on average, judged from a sample."""
    once = links.tails < links.heads
    a, b = spots[links.tails[once]], spots[links.heads[once]]
    sample, crossings = range(0, len(a), len(a) // 100 + 1), 0
    for i in sample:
        apart = (a != a[i]) & (a != b[i]) & (b != a[i]) & (b != b[i])
        crossings += int((apart & parts(a[i], b[i], a, b) & parts(a, b, a[i], b[i])).sum())
        yield PLACING
    return crossings / len(sample)


def parts(a: Positions, b: Positions, c: Positions, d: Positions) -> NDArray[np.bool_]:
    """Whether the line through a and b has c on one side and d on the other."""
    turn = np.conj(b - a)
    return ((c - a) * turn).imag * ((d - a) * turn).imag < 0
