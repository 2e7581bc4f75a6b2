"""Work made of smaller works, with one measure of progress for them all."""

from collections.abc import Generator, Sequence
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Work: TypeAlias = Generator[float, None, T]
"""Yields the share of itself that is done, from 0 to 1, and returns its result."""

Count: TypeAlias = Work[int]

Term: TypeAlias = tuple[int, Count, float]
"""A factor, the count that it multiplies, and the effort of that count in any unit."""


def scaled(work: Work[T], start: float, end: float) -> Work[T]:
    """The same work, with its progress running from `start` to `end`."""
    try:
        while True:
            yield min(end, start + (end - start) * next(work))
    except StopIteration as stop:
        result: T = stop.value
        return result


def weighted_sum(terms: Sequence[Term]) -> Count:
    """Run the counts in turn, and add each one times its factor."""
    whole = sum(effort for _, _, effort in terms)
    total, start = 0, 0.0
    for factor, count, effort in terms:
        end = min(1.0, start + effort / whole)
        total += factor * (yield from scaled(count, start, end))
        start = end
    return total
