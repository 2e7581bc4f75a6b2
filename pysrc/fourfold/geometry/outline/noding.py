"""Cut edges wherever they cross or touch, so that they meet only at their ends."""

from collections.abc import Iterator

import numpy as np

from fourfold.core import InputError, Progress, Search, limits
from fourfold.geometry.morton import z_order
from fourfold.geometry.outline.edges import BATCH, LONER, Edges, Spots, boxes_of
from fourfold.geometry.outlines import Floats, Indices

TRACING = "Tracing the outline"
ROUNDS = 12  # a cut bends its edge by a hair, which may call for another; two rounds are usual
BEND = 1e-3  # of its length: the most that an edge is moved to close a seam


def noded(edges: Edges, grain: float, seam: float) -> Search[Edges]:
    """An edge is cut at any corner within a `grain` of it, or a `seam` if that is a neighbor's."""
    for gap in (seam, *[0.0] * ROUNDS):
        edges = edges.welded(grain)
        if not len(edges.tail):
            break
        cut, spots = yield from _cuts(edges, grain, gap)
        if not len(cut):
            return edges
        edges = _split(edges, cut, spots)
    return edges.welded(grain)


def _cuts(edges: Edges, grain: float, seam: float) -> Search[tuple[Indices, Spots]]:
    """The edges to cut, and where."""
    tails, heads = edges.spots[edges.tail], edges.spots[edges.head]
    lengths = np.abs(heads - tails)
    slack = np.maximum(np.minimum(BEND * lengths, seam), grain)
    cut, spots, count = [np.zeros(0, dtype=np.intp)], [np.zeros(0, dtype=np.complex128)], 0
    for pair in _close_pairs(tails, heads, slack, edges.family):
        yield Progress(TRACING)
        # Each of a pair's four ends, as seen from the other edge: laid along the axis from 0 to 1.
        other = pair[[1, 1, 0, 0]]
        ends = np.array([tails[pair[0]], heads[pair[0]], tails[pair[1]], heads[pair[1]]])
        seen = (ends - tails[other]) / (heads[other] - tails[other])
        shared = (ends == tails[other]) | (ends == heads[other])
        reach = np.where(edges.mark[pair[0]] == edges.mark[pair[1]], grain, slack[other])
        near = np.abs(seen.imag) * lengths[other] <= reach
        touches = near & (seen.real > 0) & (seen.real < 1) & ~shared
        astride = np.sign(seen.imag[::2]) * np.sign(seen.imag[1::2]) < 0
        crosses = astride.all(axis=0) & ~(touches | shared).any(axis=0)
        crossings = _crossings(ends[:, crosses], seen.imag[:, crosses])
        cut += [other[touches], *pair[:, crosses]]
        spots += [ends[touches], crossings, crossings]
        if (count := count + len(crossings)) > limits.OUTLINE_CROSSINGS:
            raise InputError(
                f"its edges cross more than {limits.OUTLINE_CROSSINGS:,} times, which is the limit"
            )
    return np.concatenate(cut), np.concatenate(spots)


def _crossings(ends: Spots, heights: Floats) -> Spots:
    """Where each pair crosses. A level or upright edge stays exactly so."""
    a, b, c, d = ends
    spots = a + (b - a) * (heights[0] / (heights[0] - heights[1]))
    x = np.where(c.real == d.real, c.real, spots.real)
    crossings: Spots = x + 1j * np.where(c.imag == d.imag, c.imag, spots.imag)
    return crossings


def _split(edges: Edges, cut: Indices, spots: Spots) -> Edges:
    """The edges in pieces. Those that stay whole have all been compared, so they are one family."""
    whole = np.arange(len(edges.tail), dtype=np.intp)
    tails, heads = edges.spots[edges.tail[cut]], edges.spots[edges.head[cut]]
    along = ((spots - tails) / (heads - tails)).real
    edge = np.concatenate([whole, cut, whole])
    order = np.lexsort((np.concatenate([whole * 0 - 1, along, whole * 0 + 2]), edge))
    new = len(edges.spots) + np.arange(len(cut), dtype=np.intp)
    stops, edge = np.concatenate([edges.tail, new, edges.head])[order], edge[order]
    piece = np.flatnonzero(edge[1:] == edge[:-1])
    family = np.zeros(len(whole), dtype=np.intp)
    family[cut] = LONER
    spots, edge = np.concatenate([edges.spots, spots]), edge[piece]
    return Edges(spots, stops[piece], stops[piece + 1], edges.mark[edge], family[edge])


def _close_pairs(tails: Spots, heads: Spots, slack: Floats, family: Indices) -> Iterator[Indices]:
    """Batches of the edges whose boxes meet, as two rows, by going down a tree of boxes.

    Node n of a level has the children 2n and 2n + 1.
    """
    order = z_order(tails.real + heads.real, tails.imag + heads.imag)
    boxes = (boxes_of(tails, heads) + slack)[:, order]
    levels: list[tuple[Floats, Indices]] = []
    family = family[order]
    while not levels or len(family) > 1:
        if len(family) % 2:
            boxes = np.column_stack([boxes, np.full(4, -np.inf)])
            family = np.append(family, family[-1])
        levels.append((boxes, family))
        boxes = np.maximum(boxes[:, ::2], boxes[:, 1::2])
        family = np.where(family[::2] == family[1::2], family[::2], LONER)

    children = np.array([[0, 0, 1, 1], [0, 1, 0, 1]], dtype=np.intp)
    stack = [(len(levels) - 1, np.zeros((2, 1), dtype=np.intp))]
    while stack:
        depth, parents = stack.pop()
        boxes, family = levels[depth]
        i, j = (2 * parents[:, :, None] + children[:, None]).reshape(2, -1)
        kept = (i <= j if depth else i < j) & ((family[i] != family[j]) | (family[i] == LONER))
        for side in range(4):
            i, j = i[kept], j[kept]
            kept = boxes[side][i] + boxes[side - 2][j] >= 0
        pairs = np.array([i[kept], j[kept]])
        if depth:
            stack += [(depth - 1, pairs[:, at : at + BATCH]) for at in range(0, kept.sum(), BATCH)]
        else:
            yield order[pairs]
