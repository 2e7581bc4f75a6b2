"""Build a whole Delaunay mesh in rounds, each a few operations on arrays.

A round takes a random batch of sites, as many as are already in the mesh. All
of them walk to their triangles at once, one site enters each triangle, and
edges flip in parallel until the mesh is Delaunay again. A site that lost its
triangle to another waits for the next round. Who wins must be as random as the
batch: any spatial order there makes rows of sites take quadratic time.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from fourfold.core import Progress, Search
from fourfold.core.chance import random_words
from fourfold.geometry.mesh import FAR_SITES, FRAME, SPOKES, Mesh
from fourfold.geometry.morton import z_order
from fourfold.geometry.outlines import Flags, Indices
from fourfold.geometry.predicates import BulkPredicates
from fourfold.geometry.rectangle import Box

LARGEST_BATCH = 8192  # keeps each step short enough to cancel


def triangulate(x: Sequence[int], y: Sequence[int], box: Box) -> Search[Mesh]:
    """The Delaunay mesh of sites that are all different, ready for edits within the box."""
    mesh = Mesh(x, y, box)
    yield Progress("Joining sites", 0)
    builder = _Builder(mesh)
    yield Progress("Joining sites", 0)
    kind = np.int64 if max(map(abs, mesh.x[-FAR_SITES:] + mesh.y[-FAR_SITES:])) < 2**63 else object
    curve = z_order(np.array(x, dtype=kind), np.array(y, dtype=kind))
    placed = np.zeros(len(x), dtype=np.bool_)  # like `waiting`, by place along the curve
    waiting = np.argsort(random_words(Random(0), len(x)), kind="stable")
    while len(waiting):
        count = len(x) - len(waiting)
        progress = Progress("Joining sites", count / len(x))
        size = min(count + 1, LARGEST_BATCH)
        batch = waiting[-size:]
        guides = builder.guides(curve, np.flatnonzero(placed), batch)
        edges = yield from builder.locate(curve[batch], mesh.out[guides], progress)
        won = builder.claim(builder.triangle_ids(edges))
        yield from builder.insert(curve[batch[won]], edges[won], progress)
        placed[batch[won]] = True
        waiting = np.concatenate([waiting[:-size], batch[~won]])
    return mesh


class _Builder:
    """The steps of a round. Each works on arrays what `Mesh.insert` does for one site."""

    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._signs = BulkPredicates(mesh.x, mesh.y)
        self._holder = np.zeros_like(mesh.origin)
        self._edges_used = FRAME

    def guides(self, curve: Indices, placed: Indices, batch: Indices) -> Indices:
        """Where each walk starts: at the nearer of the placed sites either way along the curve."""
        if not len(placed):
            return np.full_like(batch, -1)
        index = np.searchsorted(placed, batch)
        before, after = (curve[placed.take(k, mode="clip")] for k in (index - 1, index))
        return self._signs.roughly_nearer(curve[batch], before, after)

    def locate(self, sites: Indices, starts: Indices, progress: Progress) -> Search[Indices]:
        """For each site, a half-edge of the triangle that holds it.

        A site on an edge goes to the side of its even half. So no edge gets a
        flat triangle on both sides, which no flip would undo.
        """
        origin, found = self._mesh.origin, starts.copy()
        walking = np.arange(len(sites), dtype=np.intp)
        while len(walking):
            sides = np.concatenate(self._mesh.triangle(found[walking]))
            turns = self._signs.turn(origin[sides], origin[sides ^ 1], np.tile(sites[walking], 3))
            welcome = (2 * turns - (sides & 1)).reshape(3, -1)
            leaving = np.flatnonzero(welcome.min(axis=0) < 0)
            exits = sides.reshape(3, -1)[welcome.argmin(axis=0)[leaving], leaving]
            walking = walking[leaving]
            found[walking] = exits ^ 1
            yield progress
        return found

    def insert(self, sites: Indices, edges: Indices, progress: Progress) -> Search[None]:
        """Split one triangle for each site, then flip until every edge is legal."""
        first = self._edges_used + SPOKES * np.arange(len(sites), dtype=np.intp)
        self._edges_used += SPOKES * len(sites)
        suspects = np.concatenate(self._mesh.split(edges, sites, [first, first + 2, first + 4]))
        while len(illegal := self._illegal(suspects)):
            won = self.claim(self.triangle_ids(illegal), self.triangle_ids(illegal ^ 1))
            suspects = np.concatenate([*self._mesh.flip(illegal[won]), illegal[~won]])
            yield progress

    def _illegal(self, suspects: Indices) -> Indices:
        edges = suspects[suspects >= FRAME] & ~1
        edges = edges[self.claim(edges)]
        return edges[self._signs.in_circle(*self._mesh.diamond(edges)) > 0]

    def triangle_ids(self, edges: Indices) -> Indices:
        """A triangle goes by its lowest half-edge."""
        first, second, third = self._mesh.triangle(edges)
        lowest: Indices = np.minimum(np.minimum(first, second), third)
        return lowest

    def claim(self, *wishes: Indices) -> Flags:
        """Who gets all that they ask for, when `i` asks for `wish[i]` of each wish.

        Whoever asks last wins, so the very last always does.
        """
        askers = np.arange(len(wishes[0]), dtype=np.intp)
        self._holder[np.stack(wishes, axis=1).ravel()] = askers.repeat(len(wishes))
        won: Flags = np.all([self._holder[wish] == askers for wish in wishes], axis=0)
        return won
