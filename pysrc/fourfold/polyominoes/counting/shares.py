"""A count made of smaller counts, with one measure of progress for them all."""

from collections.abc import Generator, Sequence
from typing import TypeAlias

Count: TypeAlias = Generator[float, None, int]
"""Yields the share of its work that is done, from 0 to 1, and returns a number."""

Term: TypeAlias = tuple[int, Count, float]
"""A factor, the count that it multiplies, and the effort of that count in any unit."""


def weighted_sum(terms: Sequence[Term]) -> Count:
    """Run the counts in turn, and add each one times its factor."""
    whole = sum(effort for _, _, effort in terms)
    total, spent = 0, 0.0
    for factor, count, effort in terms:
        try:
            while True:
                yield min(1.0, (spent + effort * next(count)) / whole)
        except StopIteration as end:
            total += factor * end.value
        spent += effort
    return total
