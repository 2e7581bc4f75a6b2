"""Measure effort in work and not in seconds, so that a seed gives one answer on any machine.

A unit of work is about one look at one neighbor. A *beat* is a few milliseconds of it,
and a search yields one `Progress` for each beat.
"""

from typing import TypeVar

from fourfold.core import Progress, Search, reporting
from fourfold.geometry.graphs import Graph

T = TypeVar("T")

BEAT = 10_000


class Pace:
    """Counts work, and tells a search when to yield."""

    def __init__(self) -> None:
        self.work = 0
        self.beats = 0

    def due(self, work: int = 0) -> bool:
        """Add some work, and say whether that ends a beat."""
        self.work += work
        if self.work < BEAT:
            return False
        self.work = 0
        self.beats += 1
        return True


def regions_per_beat(graph: Graph) -> int:
    """How many regions to visit between yields, in a loop too hot to count its work."""
    return 1 + BEAT * len(graph) // (1 + len(graph) + sum(map(len, graph)))


def race(*searches: Search[T], beats: int | None = None) -> Search[T | None]:
    """Run the searches in turn, a beat each, and return the first result.

    The result is None if each has had `beats` turns and none has finished.
    """
    turns = 0
    try:
        while beats is None or turns < beats:
            turns += 1
            for search in searches:
                yield next(search)
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        for search in searches:
            search.close()
    return None


def relabeled(search: Search[T], label: Progress) -> Search[T]:
    """The same search, with the task and the best answer of `label` on all its progress."""
    return reporting(search, lambda progress: label._replace(done=progress.done))
