"""One pass over the lines that come close, noting what the later stages need."""

from dataclasses import dataclass, field

import numpy as np

from fourfold.maps.borders.arrays import Flags, Floats, Indices, Keys, among, union
from fourfold.maps.borders.boxes import Boxes, meeting
from fourfold.maps.borders.contacts import View, nearest, share
from fourfold.maps.borders.lines import Lines
from fourfold.maps.borders.near import GAPS, close_lengths, totals
from fourfold.search import Progress, Search

ROUNDING = 2.0**-49  # of a coordinate's size: eight units in its last place
SPECK = 64  # in roundings: a run no longer than this is a point
COMPARING = Progress("Comparing outlines")


@dataclass
class Survey:
    """What the pass found, in one array a batch."""

    meets: Flags  # for each line, whether it touches or crosses another
    settled: Keys = field(default_factory=lambda: union([]))  # regions with an equal segment
    coinciding: list[Keys] = field(default_factory=list)  # regions with a line in common
    joined: list[Keys] = field(default_factory=list)  # with a vertex in common
    touching: list[Keys] = field(default_factory=list)  # a vertex of one on the other
    crossing: list[Keys] = field(default_factory=list)  # outlines that pass through each other
    close: list[Keys] = field(default_factory=list)  # within the tolerance across a gap
    runs: list[tuple[Keys, Floats]] = field(default_factory=list)  # with their close lengths
    cuts: list[tuple[Indices, Floats]] = field(default_factory=list)  # lines, and how far along

    def note(self, noted: list[Keys], lines: Lines, i: Indices, j: Indices) -> Search[None]:
        """Add to a list the regions that own lines i and j, unless their border is settled."""
        for _, keys in lines.owner_pairs(i, j):
            noted.append(union([keys[~among(keys, self.settled)]]))
            yield COMPARING

    def corners(self) -> Keys:
        """Regions with a vertex in common, or that touch and do not cross as overlaps do."""
        touching = union(self.touching)
        return union([*self.joined, touching[~among(touching, union(self.crossing))]])


def survey(lines: Lines, tolerance: float, geographic: bool) -> Search[Survey]:
    """Compare every two lines that have different owners and may be within reach."""
    found = Survey(np.zeros(len(lines.a), dtype=np.bool_))
    shared = lines.shared()
    yield from found.note(found.coinciding, lines, shared, shared)
    found.settled = union(found.coinciding)
    found.coinciding = [found.settled]
    dots = np.flatnonzero(lines.a == lines.b)
    yield from found.note(found.joined, lines, dots, dots)
    rounding = _rounding(lines, geographic)
    margin = rounding + lines.loose * (tolerance * GAPS[0] / 2)
    boxes = Boxes.around(lines.a, lines.b, lines.team, margin)
    lengths = abs(lines.b - lines.a)
    for i, j in meeting(boxes, boxes):
        if len(i):
            swap = lengths[i] < lengths[j]
            i, j = np.where(swap, j, i), np.where(swap, i, j)
            yield from _compare(found, lines, i, j, np.maximum(rounding[i], rounding[j]), tolerance)
        yield COMPARING
    return found


def _rounding(lines: Lines, geographic: bool) -> Floats:
    """How far floats may have moved each line.

    A small coordinate is often the difference of two ordinary ones, and has their error.
    """
    sizes = np.maximum(abs(lines.a), abs(lines.b))
    middle = len(sizes) // 2
    ordinary = 180.0 if geographic else np.partition(sizes, middle)[middle]
    rounding: Floats = ROUNDING * np.maximum(sizes, ordinary)
    return rounding


def _compare(
    found: Survey, lines: Lines, i: Indices, j: Indices, rounding: Floats, tolerance: float
) -> Search[None]:
    """Note how each line i lies to line j, which is no longer."""
    view = View.of(lines.a[i], lines.b[i], lines.a[j], lines.b[j])
    gap = view.end_gap()
    touch = gap <= rounding
    run, gap0, gap1 = view.alongside()
    coincide = (run > SPECK * rounding) & (np.maximum(abs(gap0), abs(gap1)) <= rounding)
    yield from found.note(found.coinciding, lines, i[coincide], j[coincide])
    joined = _have_an_end_in_common(lines, i, j)
    yield from found.note(found.touching, lines, i[touch & ~joined], j[touch & ~joined])
    yield from found.note(found.joined, lines, i[joined], j[joined])
    cross = view.crosses() & ~touch
    yield from found.note(found.crossing, lines, i[cross], j[cross])
    if not tolerance:
        return
    meet = touch | cross
    found.meets[i[meet]] = found.meets[j[meet]] = True
    _note_cuts(found, i[meet], j[meet], view.pick(meet))
    gap[meet] = 0
    facing = np.flatnonzero(lines.loose[i] & lines.loose[j] & (gap <= GAPS[0] * tolerance))
    for rows, keys in lines.owner_pairs(i[facing], j[facing]):
        in_doubt = ~among(keys, found.settled)
        keys, near = keys[in_doubt], facing[rows[in_doubt]]
        found.close.append(union([keys[gap[near] <= tolerance]]))
        found.runs.append(totals(keys, close_lengths(view.pick(near), tolerance)))
        yield COMPARING


def _have_an_end_in_common(lines: Lines, i: Indices, j: Indices) -> Flags:
    a, b, p, q = lines.a[i], lines.b[i], lines.a[j], lines.b[j]
    joined: Flags = (a == p) | (a == q) | (b == p) | (b == q)
    return joined


def _note_cuts(found: Survey, i: Indices, j: Indices, view: View) -> None:
    """Note where lines that touch cut each other, unless it is at an end."""
    x = view.crossing().clip(0, view.length)
    along_j = nearest(x.astype(np.complex128), view.p, view.q)
    for line, along in ((i, share(x, view.length)), (j, along_j)):
        within = (along > 1e-9) & (along < 1 - 1e-9)
        found.cuts.append((line[within], along[within]))
