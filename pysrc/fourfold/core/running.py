"""A solver is a generator: it yields as it works and returns its outcome.

Whoever drives it may stop, pause or cancel between two yields, so a solver
should yield every few milliseconds. It keeps its own stack, because Pyodide
makes deep recursion fatal and deep `yield from` chains slow.
"""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from numbers import Real
from typing import Any, NamedTuple, TypeAlias, TypeVar

from fourfold.core.errors import InputError, quoted
from fourfold.core.outcomes import Outcome, Solved, Stopped

T = TypeVar("T")


class Step(NamedTuple):
    """One small move of a teaching method, with all that is needed to undo it."""

    kind: str
    data: tuple[Any, ...] = ()


class Progress(NamedTuple):
    """A fast method's sign of life.

    `done` runs from 0 to 1 where that can be known. `best` is what to report
    if the search is stopped from now on.
    """

    task: str
    done: float | None = None
    best: Any = None


Search: TypeAlias = Generator[Step | Progress, None, T]


def finish(search: Search[T]) -> T:
    """Run a search to its end."""
    try:
        while True:
            next(search)
    except StopIteration as end:
        result: T = end.value
        return result


def as_outcome(search: Search[T]) -> Search[Outcome[T]]:
    """Work that cannot fail, as a search that can be limited."""
    return Solved((yield from search))


def limited(
    search: Search[Outcome[T]], seconds: float | None, since: float | None = None
) -> Search[Outcome[T]]:
    """The same search, stopped so long after its start, or after `since` on the monotonic clock."""
    if seconds is None:
        return (yield from search)
    seconds = _seconds(seconds)
    deadline = (time.monotonic() if since is None else since) + seconds
    best = None
    with closing(search):
        while True:
            try:
                event = next(search)
            except StopIteration as end:
                outcome: Outcome[T] = end.value
                return outcome
            if isinstance(event, Progress) and event.best is not None:
                best = event.best
            if time.monotonic() > deadline:
                return Stopped(f"Stopped at the time limit of {seconds:g} s.", best)
            yield event


def _seconds(limit: object) -> float:
    if not isinstance(limit, Real) or isinstance(limit, bool):
        raise InputError(f"the time limit must be a number of seconds, not {quoted(limit)}")
    if not float(limit) > 0:
        raise InputError(f"the time limit must be above 0 seconds, not {quoted(limit)}")
    return float(limit)


def reporting(search: Search[T], retell: Callable[[Progress], Progress]) -> Search[T]:
    """The same search, with each report of its progress retold."""
    with closing(search):
        while True:
            try:
                event = next(search)
            except StopIteration as end:
                result: T = end.value
                return result
            yield retell(event) if isinstance(event, Progress) else event


def with_best(search: Search[T], convert: Callable[[Any], Any]) -> Search[T]:
    """The same search, with each of its best answers so far converted."""
    return reporting(search, lambda p: p if p.best is None else p._replace(best=convert(p.best)))


def solve(
    search: Search[Outcome[T]], time_limit: float | None = None, since: float | None = None
) -> Outcome[T]:
    """Run a search to its end, or to the time limit."""
    return finish(limited(search, time_limit, since))
