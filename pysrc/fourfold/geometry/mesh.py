"""A Delaunay mesh of half-edges, and how to put one site in or take one out.

Half-edge `e` leaves the site `origin[e]`, and its twin `e ^ 1` comes back.
`next[e]` follows it counterclockwise around the triangle on its left.
`out[site]` is any half-edge that leaves the site.

Three far sites, numbered -3 to -1 and so last in every table of sites, form a
triangle around all the others. Thus every real site has a full ring of
neighbors, even when all of them are in line.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from fourfold.geometry.outlines import Indices
from fourfold.geometry.predicates import in_circle, turn
from fourfold.geometry.rectangle import Box

OneOrMany: TypeAlias = Any
"""A number, or an array of numbers of sites or edges that have no triangle in common."""

FAR_SITES = 3
FRAME = 6  # half-edges 0 to 5 join the far sites, and never flip
SPOKES = 6  # the half-edges that one more site needs


class Mesh:
    """Sites at whole coordinates, and the triangles between those inserted so far."""

    def __init__(self, x: Sequence[int], y: Sequence[int], box: Box) -> None:
        """An empty mesh, with room for these sites and for any others within the box."""
        far_x, far_y = _far_sites([*x, box[0], box[2]], [*y, box[1], box[3]])
        self.x, self.y = [*x, *far_x], [*y, *far_y]
        self.origin: Indices = np.zeros(FRAME + SPOKES * len(x), dtype=np.intp)
        self.next: Indices = np.zeros_like(self.origin)
        self.out: Indices = np.zeros(len(self.x), dtype=np.intp)
        self.origin[:FRAME] = -3, -2, -2, -1, -1, -3
        self.next[:FRAME] = 2, 5, 4, 1, 0, 3
        self.out[-FAR_SITES:] = 0, 2, 4
        self._spare: list[int] = []  # one half of each edge that is not in use

    def __len__(self) -> int:
        return len(self.x) - FAR_SITES

    # Rewiring, which is the same for one edge as for an array of them.

    def triangle(self, edge: OneOrMany) -> tuple[OneOrMany, OneOrMany, OneOrMany]:
        """The three half-edges of the triangle on the left of this one."""
        second = self.next[edge]
        return edge, second, self.next[second]

    def diamond(self, edge: OneOrMany) -> tuple[OneOrMany, OneOrMany, OneOrMany, OneOrMany]:
        """The ends of an edge, then the sites that face it on the left and on the right."""
        origin, after, twin = self.origin, self.next, edge ^ 1
        return origin[edge], origin[twin], origin[after[edge] ^ 1], origin[after[twin] ^ 1]

    def next_spoke(self, edge: OneOrMany) -> OneOrMany:
        """The next half-edge counterclockwise that leaves the same site."""
        return self.next[self.next[edge]] ^ 1

    def flip(self, edge: OneOrMany) -> tuple[OneOrMany, ...]:
        """Turn the edge ab into the other diagonal, dc. Return the four edges around it."""
        ab, bc, ca = self.triangle(edge)
        ba, ad, db = self.triangle(edge ^ 1)
        self.out[self.origin[ab]], self.out[self.origin[ba]] = ad, bc
        self.origin[ab], self.origin[ba] = self.origin[db], self.origin[ca]
        self._link(ab, ca, ad)
        self._link(ba, db, bc)
        return bc, ca, ad, db

    def split(
        self, edge: OneOrMany, site: OneOrMany, spokes: Sequence[OneOrMany]
    ) -> tuple[OneOrMany, ...]:
        """Join a site to the corners of a triangle by three unused edges. Return its sides."""
        sides = self.triangle(edge)
        for k, side in enumerate(sides):
            self.origin[spokes[k]], self.origin[spokes[k] ^ 1] = site, self.origin[side]
            self._link(spokes[k], side, spokes[(k + 1) % 3] ^ 1)
        self.out[site] = spokes[0]
        return sides

    def _link(self, first: OneOrMany, second: OneOrMany, third: OneOrMany) -> None:
        self.next[first], self.next[second], self.next[third] = second, third, first

    # Looking around.

    def spokes(self, site: int) -> list[int]:
        """The half-edges that leave a site, counterclockwise."""
        found = [int(self.out[site])]
        while (edge := int(self.next_spoke(found[-1]))) != found[0]:
            found.append(edge)
        return found

    def ring(self, site: int) -> list[int]:
        """The neighbors of a site, counterclockwise, far ones included."""
        return [self._target(edge) for edge in self.spokes(site)]

    def locate(self, x: int, y: int, near: int) -> int:
        """A half-edge of a triangle that holds the point, found by walking from a site."""
        edge = int(self.out[near])
        while True:
            for side in self.triangle(edge):
                if turn(*self._offsets(x, y, self._target(side ^ 1), self._target(side))) < 0:
                    edge = int(side) ^ 1
                    break
            else:
                return edge

    def is_taken(self, x: int, y: int, near: int) -> bool:
        """Whether a site stands at this point."""
        corners = (self.origin[side] for side in self.triangle(self.locate(x, y, near)))
        return any((self.x[site], self.y[site]) == (x, y) for site in corners)

    def _target(self, edge: int) -> int:
        return int(self.origin[edge ^ 1])

    def _offsets(self, x: int, y: int, *sites: int) -> list[int]:
        return [offset for site in sites for offset in (self.x[site] - x, self.y[site] - y)]

    def _turn(self, a: int, b: int, c: int) -> int:
        return int(turn(*self._offsets(self.x[c], self.y[c], a, b)))

    # Editing, one site at a time.

    def insert(self, site: int, x: int, y: int, near: int) -> None:
        """Put a removed site back at a free point, or a new one if `site` is `len(self)`.

        A point on an edge makes a flat triangle, which the first flips undo.
        """
        if site == len(self):
            self._make_room()
        self.x[site], self.y[site] = x, y
        spokes = [self._spare.pop() for _ in range(3)]
        self._legalize(self.split(self.locate(x, y, near), site, spokes))

    def remove(self, site: int) -> None:
        """Take a site out of the triangles. It keeps its number."""
        flipped = self._flip_down_to_three(site)
        spokes = self.spokes(site)
        sides = [self.next[spoke] for spoke in spokes]
        self._link(*sides)
        self.out[self.origin[sides]] = sides
        self._spare += spokes
        self._legalize(flipped)

    def forget(self, site: int) -> None:
        """Give up the number of a removed site: the last site takes it."""
        last = len(self) - 1
        if site != last:
            self.origin[self.spokes(last)] = site
            self.x[site], self.y[site], self.out[site] = self.x[last], self.y[last], self.out[last]
        del self.x[last], self.y[last]

    def _flip_down_to_three(self, site: int) -> list[int]:
        """Flip spokes away until three are left, and return the flipped ones.

        Each flip cuts an ear off the ring. A polygon has two ears and the site
        is inside at most one, so some spoke can always go.
        """
        spokes, flipped = deque(self.spokes(site)), []
        while len(spokes) > 3:
            _, tip, after, before = self.diamond(spokes[0])
            if self._turn(before, tip, after) > 0 and self._turn(before, after, site) >= 0:
                flipped.append(spokes.popleft())
                self.flip(flipped[-1])
            spokes.rotate(-1)
        return flipped

    def _legalize(self, edges: Iterable[int]) -> None:
        """Lawson's rule: flip any edge whose triangle's circle holds the site across it."""
        suspects = list(edges)
        while suspects:
            edge = int(suspects.pop())
            a, b, c, d = self.diamond(edge)
            if edge >= FRAME and in_circle(*self._offsets(self.x[d], self.y[d], a, b, c)) > 0:
                suspects += self.flip(edge)

    def _make_room(self) -> None:
        """Make a place for one more site. A table doubled keeps both its start and its end."""
        self.x.insert(-FAR_SITES, 0)
        self.y.insert(-FAR_SITES, 0)
        if len(self.x) > len(self.out):
            self.out = np.tile(self.out, 2)
        if not self._spare:
            size = len(self.origin)
            self.origin, self.next = np.tile(self.origin, 2), np.tile(self.next, 2)
            self._spare += range(size, 2 * size, 2)


def _far_sites(x: list[int], y: list[int]) -> tuple[list[int], list[int]]:
    """A triangle whose corners are farther from these points than any two are from each other."""
    left, bottom = min(x), min(y)
    span = max(max(x) - left, max(y) - bottom)
    return (
        [left - 3 * span, left + 4 * span, left + span // 2],
        [bottom - span, bottom - span, bottom + 4 * span],
    )
