"""The sweep: take the items in order, and carry along every state that can be reached.

States that agree have the same completions, so they merge and are worked on once. When there are
too many to hold, some are set aside and swept later: that loses merges, but no tiling.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from fourfold.core import Progress, limits
from fourfold.tiling.solve.counting.batches import Batch, Merger, pop_batch
from fourfold.tiling.solve.counting.board import Job, NoRoomError
from fourfold.tiling.solve.counting.cover import Cover
from fourfold.tiling.solve.counting.encoding import encoding_of
from fourfold.tiling.solve.counting.stage import Pockets, Stage, Weighing

BATCH_WORDS = 2**15
OPTIONS_PER_STATE = 64  # With more to try, batches are smaller.
WORK_PER_YIELD = 1_500_000
WORK_PER_BATCH = 30_000  # whatever its size

Work: TypeAlias = Iterator[int]
"""A loop that yields, batch by batch, about how many bytes it has handled."""


@dataclass
class Part:
    """States that have come as far as an item, and their share of the work still to do."""

    item: int
    batches: list[Batch]
    share: float
    nbytes: int = 0


def size_of(batches: list[Batch]) -> int:
    return sum(batch.size for batch in batches)


class Sweep:
    """A sweep under way. It is over when no part is `waiting`."""

    def __init__(self, cover: Cover, weighing: Weighing) -> None:
        self.cover, self.encoding, self.weighing = cover, encoding_of(cover), weighing
        self.pockets, self.items = Pockets(cover), len(cover.options)
        self.done, self.work = 0.0, 0
        nothing_placed = Batch(self.encoding.pack([0]), np.ones(1, dtype=np.int64))
        self.waiting = [Part(0, [nothing_placed], share=1.0)]

    def progress(self) -> Progress:
        return Progress("Sweeping the board", min(self.done, 1.0))

    def next_part(self) -> Job[list[int]]:
        """Sweep the part last set aside to the end, and return the weights that arrive."""
        part = self.waiting.pop()
        while part.batches and part.item < self.items:
            for handled in self.advance(part):
                self.work += handled + WORK_PER_BATCH
                if self.work >= WORK_PER_YIELD:
                    self.work = 0
                    yield self.progress()
        self.done += part.share
        weights = []
        for batch in part.batches:
            weights.append(int(self.weighing.combine.reduce(batch.weights.astype(object))))
            yield self.progress()
        return weights

    def allowance(self) -> int:
        """The bytes that the states after one stage may take.

        A stage also holds those before it, and a table of twice their size. A quarter of the limit
        is the options'. Each stage keeps a little in reserve, however much has been set aside.
        """
        free = limits.COUNTING_BYTES * 3 // 4 - sum(part.nbytes for part in self.waiting)
        if free <= 0:
            raise NoRoomError
        reserve = limits.COUNTING_BYTES // 8
        return max((free - reserve) // 6, reserve // (2 * self.items))

    def batch_size(self, stage: Stage, allowance: int) -> int:
        """So few states that their children take little time, and a small part of the room."""
        words, options = self.encoding.words, max(len(stage.options), 1)
        quick = BATCH_WORDS * OPTIONS_PER_STATE // (words * max(options, OPTIONS_PER_STATE))
        return max(1, min(quick, allowance // (8 * (words + 1) * options)))

    def advance(self, part: Part) -> Work:
        """Take a part through one stage."""
        stage, allowance = (
            Stage(self.cover, self.encoding, self.pockets, part.item),
            self.allowance(),
        )
        size = self.batch_size(stage, allowance)
        passing: list[Batch] = []
        to_cover: list[Batch] = []
        while part.batches:
            covered, uncovered = stage.part(pop_batch(part.batches, size))
            passing.append(stage.leave(covered))
            if stage.options and uncovered.size:
                to_cover.append(uncovered)
            yield covered.states.nbytes + uncovered.states.nbytes
        yield from self.merge(to_cover, size)
        before, held = size_of(to_cover), sum(batch.nbytes for batch in passing)
        while to_cover and held <= allowance:
            parents = pop_batch(to_cover, size)
            passing.append(stage.leave(stage.children(parents, self.weighing)))
            born = passing[-1].nbytes
            held += born
            yield parents.states.nbytes * (1 + len(stage.options) // 16) + born
        if to_cover:
            self.set_aside(part, to_cover, size_of(to_cover) / (before + size_of(passing)))
        step = part.share / (self.items - part.item)
        self.done, part.share = self.done + step, part.share - step
        part.item, part.batches = part.item + 1, [batch for batch in passing if batch.size]

    def merge(self, batches: list[Batch], size: int) -> Work:
        """Merge the equal states of a list, in place."""
        count, greatest = size_of(batches), 0
        if count < 2:
            return
        for batch in batches:
            greatest += batch.heaviest * batch.size
            yield batch.size
        merger = Merger(self.encoding.words, count, greatest, self.weighing.combine)
        while batches:
            batch = pop_batch(batches, size)
            merger.add(batch)
            yield 2 * batch.nbytes
        for batch in merger.batches(2 * size):
            if batch.size:
                batches.append(batch)
            yield batch.states.nbytes

    def set_aside(self, part: Part, batches: list[Batch], fraction: float) -> None:
        share = part.share * fraction
        part.share -= share
        self.waiting.append(Part(part.item, batches, share, sum(each.nbytes for each in batches)))
