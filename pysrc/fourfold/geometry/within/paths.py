"""What is left of some cells inside an outline.

Contacts break the cells' sides into *borders*, and the outline's rings into *coasts*. Neither
then crosses anything, so one spot of each tells where all of it lies. A clipped cell is bounded
by its borders that are inside the outline, and by the coasts that are inside the cell.
"""

from cmath import phase
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

import numpy as np

from fourfold.core import Progress, Search
from fourfold.geometry.clipping import Cell, Corner, from_least
from fourfold.geometry.outline.edges import Spots, marks_to_west, spots_of
from fourfold.geometry.outlines import Indices, Outlines, packed, run_of, successors
from fourfold.geometry.sphere.walls import loops
from fourfold.geometry.within.contacts import Stop, contacts, welded
from fourfold.geometry.within.shore import TASK, Shore, corners_of

COAST = -5  # what lies across the outline; the window's walls are -1 to -4


class Path(NamedTuple):
    """A border or a coast, with its cell on the left."""

    across: int
    corners: Sequence[Corner]


class Clipped(NamedTuple):
    """The sites whose cells lie `whole` inside, and the paths round each cell that is `cut`."""

    whole: list[int]
    cut: dict[int, list[Path]]


class _Sides:
    """The sides of all the rings of some cells, end to end."""

    def __init__(self, cells: Mapping[int, Sequence[Cell]]) -> None:
        self.rings = [ring for rings in cells.values() for ring in rings]
        self.sites = np.array([site for site in cells for _ in cells[site]], dtype=np.intp)
        xy, self.starts = packed([ring.corners for ring in self.rings])
        self.tails, self._ahead = spots_of(xy), successors(Outlines.simple(xy, self.starts))
        self.site_of: Indices = self.sites[run_of(self.starts)]

    @property
    def heads(self) -> Spots:
        return self.tails[self._ahead]

    def sites_at(self, spots: Spots, among: Indices) -> list[int]:
        """Which of some cells each spot is in, or -1. A ray leaves any other that it enters."""
        kept = np.flatnonzero(np.isin(self.site_of, among))
        ends = self.tails[kept], self.tails[self._ahead[kept]]
        marks = marks_to_west(spots, *ends, (self.site_of[kept] + 1).astype(np.uint64))
        sites: list[int] = (marks.astype(np.intp) - 1).tolist()
        return sites

    def borders(self, ring: int, stops: Mapping[int, list[Corner]]) -> Iterator[Path]:
        """A ring's sides, broken at their stops."""
        first, end = self.starts[ring : ring + 2].tolist()
        corners = corners_of(self.tails[first:end])
        for side, (tail, head) in enumerate(pairwise([*corners, corners[0]])):
            for ends in pairwise([tail, *stops.get(first + side, ()), head]):
                yield Path(self.rings[ring].across[side], ends)


def clip(cells: Mapping[int, Sequence[Cell]], shore: Shore) -> Search[Clipped]:
    """Clip some cells, each given as its rings. Those that are in neither list are outside."""
    sides = _Sides(cells)
    if not sides.rings:
        return Clipped([], {})
    side, edge = yield from shore.near(sides.tails, sides.heads)
    sides.tails = welded(sides.tails, side, edge, shore)
    met = contacts(sides.tails, sides.heads, side, edge, shore)
    yield Progress(TASK)

    coasts = list(_coasts(met.on_edges, shore))
    hosts = sides.sites_at(_middles(coasts), among=sides.site_of[met.sides])
    if islands := list(_islands(met.on_edges, shore, sides.tails)):
        coasts += islands
        hosts += sides.sites_at(_middles(islands), among=sides.sites)
    in_parts = (site for site, rings in cells.items() if len(rings) > 1)
    touched = {*sides.site_of[met.sides].tolist(), *hosts, *in_parts}
    cut: dict[int, list[Path]] = {site: [] for site in sorted(touched & cells.keys())}
    is_cut = np.isin(sides.sites, list(cut))
    yield Progress(TASK)

    stops = {on: [s.spot for s in run] for on, run in groupby(met.on_sides, lambda s: s.on)}
    borders = [
        (int(sides.sites[ring]), border)
        for ring in np.flatnonzero(is_cut).tolist()
        for border in sides.borders(ring, stops)
    ]
    # Where a coast runs along a border, it goes to the cell whose side runs the same way.
    along = {tuple(border.corners): site for site, border in borders}
    for coast, host in zip(coasts, hosts, strict=True):
        if len(coast) == 2 and ((ends := tuple(coast)) in along or ends[::-1] in along):
            host = along.get(ends, -1)
        if host in cut:
            cut[host].append(Path(COAST, coast))
    shared = {frozenset(coast) for coast in coasts if len(coast) == 2}
    shared |= {frozenset([stop.spot]) for stop in met.on_edges}  # sides that were welded away
    borders = [pair for pair in borders if frozenset(pair[1].corners) not in shared]
    yield Progress(TASK)

    middles = _middles([border.corners for _, border in borders])
    inside = shore.holds(np.concatenate([middles, sides.tails[sides.starts[:-1][~is_cut]]]))
    for (site, border), is_inside in zip(borders, inside[: len(borders)].tolist(), strict=True):
        if is_inside:
            cut[site].append(border)
    return Clipped(sides.sites[~is_cut][inside[len(borders) :]].tolist(), cut)


def _middles(paths: Sequence[Sequence[Corner]]) -> Spots:
    """The middle of each path's first step."""
    ends = spots_of(packed([path[:2] for path in paths])[0])
    return (ends[::2] + ends[1::2]) / 2


def _coasts(stops: list[Stop], shore: Shore) -> Iterator[list[Corner]]:
    """The stretches of the outline from each stop to the next round its ring."""
    for ring, run in groupby(stops, lambda stop: shore.ring_of[stop.on]):
        (first, end), found = shore.ring_starts[ring : ring + 2].tolist(), list(run)
        for here, there in pairwise([*found, found[0]]):
            last = there.on + (there.along > 0)
            if here < there:
                passed = shore.corners[here.on + 1 : last]
            else:
                passed = shore.corners[here.on + 1 : end] + shore.corners[first:last]
            yield [here.spot, *passed, there.spot]


def _islands(stops: list[Stop], shore: Shore, near: Spots) -> Iterator[list[Corner]]:
    """The rings, holes too, that touch no side and start within the bounds of some spots."""
    firsts = shore.tails[shore.ring_starts[:-1]]
    free = np.ones(len(firsts), dtype=np.bool_)
    free[shore.ring_of[[stop.on for stop in stops]]] = False
    for own, others in ((firsts.real, near.real), (firsts.imag, near.imag)):
        free &= (others.min() < own) & (own < others.max())
    for ring in np.flatnonzero(free).tolist():
        first, end = shore.ring_starts[ring : ring + 2].tolist()
        yield [*shore.corners[first:end], shore.corners[first]]


def rings_of(paths: Iterable[Path]) -> list[tuple[Corner, ...]]:
    """Paths joined into rings, as valid polygons have them: none passes a corner twice.

    Where several go on from one corner, the sharpest left turn keeps parts that touch apart.

    >>> one, other = [(0, 0), (1, 0), (1, 1), (0, 0)], [(0, 0), (-1, 0), (-1, -1), (0, 0)]
    >>> rings_of([Path(COAST, one), Path(COAST, other)])
    [((-1, -1), (0, 0), (-1, 0)), ((0, 0), (1, 0), (1, 1))]
    """
    lines = [corners for _, corners in paths if corners[0] != corners[1]]
    onward: dict[Corner, list[Sequence[Corner]]] = {}
    for line in lines:
        onward.setdefault(line[0], []).append(line)
    rings = []
    for first in lines:
        walk, line = [], first
        while first in onward[first[0]] and (ways := onward.get(line[-1])):
            line = _leftmost(line, ways)
            ways.remove(line)
            walk.append(line[:-1])
        rings += loops(chain.from_iterable(walk))
    return sorted(from_least(tuple(ring)) for ring in rings)


def _leftmost(came: Sequence[Corner], ways: list[Sequence[Corner]]) -> Sequence[Corner]:
    if len(ways) == 1:
        return ways[0]
    here = complex(*came[-1])
    heading = here - complex(*came[-2])
    return max(ways, key=lambda way: phase((complex(*way[1]) - here) / heading))
