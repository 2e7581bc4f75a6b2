"""Sharing time among searches. A turn lasts from one yield to the next: no clock is read."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from typing import Any, TypeVar

from fourfold.core import Progress, Search, Stopped

T = TypeVar("T")


def race(runners: Sequence[tuple[int, Search[T | Stopped[Any]]]]) -> Search[T | Stopped[Any]]:
    """The first verdict of several searches, each given with the round at which it joins.

    One that is listed twice has two turns a round. One that is stopped drops out, and the race
    is stopped when all have.
    """
    running, lap = list(runners), 0
    with ExitStack() as stack:
        for _, search in runners:
            stack.enter_context(closing(search))
        while True:
            for _, search in [r for r in running if r[0] <= lap] or running[:1]:
                try:
                    event = next(search)
                except StopIteration as end:
                    outcome: T | Stopped[Any] = end.value
                    running = [r for r in running if r[1] is not search]
                    if not running or not isinstance(outcome, Stopped):
                        return outcome
                    break
                else:
                    yield event if len(running) == 1 else Progress("Searching for a tiling")
            lap += 1


def relay(
    first: Search[T | Stopped[Any]], second: Search[T | Stopped[Any]]
) -> Search[T | Stopped[Any]]:
    """The verdict of one search or, if that is stopped, of another."""
    outcome = yield from first
    return (yield from second) if isinstance(outcome, Stopped) else outcome


def within_turns(search: Search[T], turns: int) -> Search[T | None]:
    """The search's outcome, or None if it needs more than so many turns."""
    return during(search, range(turns))


def during(search: Search[T], turns: Iterable[object]) -> Search[T | None]:
    """The search's outcome, or None if the turns run out first."""
    with closing(search):
        for _ in turns:
            try:
                event = next(search)
            except StopIteration as end:
                outcome: T = end.value
                return outcome
            yield event
    return None
