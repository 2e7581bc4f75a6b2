"""Equal segments merged into lines. On a clean map this alone finds every border."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fourfold.maps.borders.arrays import (
    Flags,
    Indices,
    Keys,
    Points,
    changes,
    keys_of,
    spread_in_batches,
)
from fourfold.maps.borders.segments import Segments


@dataclass(frozen=True)
class Lines:
    """Line n runs from `a[n]` to `b[n]` and belongs to `owners[starts[n]:starts[n + 1]]`.

    Segment s lies on line `of_segment[s]`. Lines of one `team` have the same owners.
    A line is `loose` if it has one owner, or copies of one: there may be a gap beside it.
    """

    a: Points
    b: Points
    starts: Indices
    owners: Indices
    of_segment: Indices
    team: Keys
    loose: Flags

    def owner_pairs(self, one: Indices, other: Indices) -> Iterator[tuple[Indices, Keys]]:
        """Batches of a row n and two different regions that own `one[n]` and `other[n]`."""
        for rows, ours in spread_in_batches(self.starts[one], self.starts[one + 1]):
            facing = other[rows]
            for again, theirs in spread_in_batches(self.starts[facing], self.starts[facing + 1]):
                i, j = self.owners[ours[again]], self.owners[theirs]
                yield rows[again][i != j], keys_of(i, j)[i != j]

    def shared(self) -> Indices:
        """For each team of several regions, one of its lines that has a length."""
        rows = np.flatnonzero((np.diff(self.starts) > 1) & (self.a != self.b))
        return rows[np.unique(self.team[rows], return_index=True)[1]]


def merge(segments: Segments) -> Lines:
    """The lines of these segments, in the order of their first segments."""
    forward = segments.a < segments.b
    a, b = np.where(forward, segments.a, segments.b), np.where(forward, segments.b, segments.a)
    leader = _first_equal(a, b)
    leads = leader == np.arange(len(leader), dtype=np.intp)
    of_segment = (np.cumsum(leads, dtype=np.intp) - 1)[leader]
    claims = np.sort(of_segment.astype(np.int64) << 32 | segments.region)
    claims = claims[changes(claims)]
    owners = (claims & 0xFFFFFFFF).astype(np.intp)
    starts = np.append(np.flatnonzero(changes(claims >> 32)), len(claims))
    counts = np.diff(starts)
    team = keys_of(owners[starts[:-1]], owners[starts[1:] - 1])
    crowded = np.flatnonzero(counts > 2)
    team[crowded] = crowded.astype(np.int64) + (1 << 62)
    loose = _one_outline(claims >> 32, owners, starts)
    return Lines(a[leads], b[leads], starts, owners, of_segment, team, loose)


def _one_outline(line: Keys, owners: Indices, starts: Indices) -> Flags:
    """Which lines' owners all have the same lines, going by a checksum."""
    checksums = np.bincount(owners, np.sqrt(line + np.pi))[owners]
    firsts = starts[:-1]
    same: Flags = np.minimum.reduceat(checksums, firsts) == np.maximum.reduceat(checksums, firsts)
    return same


def _first_equal(a: Points, b: Points) -> Indices:
    """For each segment, the first with the same ends.

    One sort by a hash is several times faster than four by coordinates. Should
    different segments have one hash, the slow sort takes over.
    """
    columns = (a.real, a.imag, b.real, b.imag)
    hashes = np.zeros(len(a), dtype=np.uint64)
    for column in columns:
        hashes ^= (column + 0.0).view(np.uint64)  # Adding zero turns -0.0 into 0.0.
        hashes ^= hashes >> np.uint64(32)
        hashes *= np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(29)
    order = np.argsort(hashes)
    new = changes(a[order]) | changes(b[order])
    if (new != changes(hashes[order])).any():
        order = np.lexsort(columns)
        new = changes(a[order]) | changes(b[order])
    leader = np.empty(len(a), dtype=np.intp)
    leader[order] = np.minimum.reduceat(order, np.flatnonzero(new))[np.cumsum(new) - 1]
    return leader
