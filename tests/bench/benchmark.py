"""The vocabulary: a benchmark is two sides and a target."""

from collections.abc import Callable
from typing import NamedTuple


class Result(NamedTuple):
    """What a side measured. The note tells what it found, such as "4 colors"."""

    seconds: float
    megabytes: float | None
    note: str = ""


class Side:
    """A call of `work(clock, *arguments)`.

    The work imports what it needs, warms up, does the job inside `with clock:`, and asserts
    that the answer is right. It may return a note. Equal sides are measured once in a run.
    """

    def __init__(self, work: Callable[..., str | None], *arguments: object) -> None:
        self.work, self.arguments = work, arguments
        self.key = (work, *arguments)


class Target(NamedTuple):
    """A promise in words, and as a test of our result and the peer's."""

    words: str
    holds: Callable[[Result, Result | None], bool]


class Benchmark(NamedTuple):
    """One row of the table. The peer may be ourselves, on a smaller input."""

    work: str
    ours: Side
    peer_name: str = ""
    peer: Side | None = None
    targets: tuple[Target, ...] | list[Target] = ()
    runs: int = 3


class UnavailableError(Exception):
    """A side cannot run on this machine. Its row is skipped, with this message."""


def faster(factor: float) -> Target:
    return Target(f"{factor:g}× faster", lambda ours, peer: ours.seconds * factor <= peer.seconds)


def within(factor: float) -> Target:
    return Target(f"within {factor:g}×", lambda ours, peer: ours.seconds <= factor * peer.seconds)


def under_milliseconds(limit: float) -> Target:
    return Target(f"under {limit:g} ms", lambda ours, _: ours.seconds * 1000 < limit)


def under_megabytes(limit: int) -> Target:
    """It counts as missed where memory cannot be measured."""
    return Target(f"under {limit:,} MB", lambda ours, _: (ours.megabytes or limit) < limit)
