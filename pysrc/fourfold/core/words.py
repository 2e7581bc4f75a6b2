"""Counts and places, as messages spell them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

from fourfold.core.errors import InputError


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put a place, such as a file or a line, in front of any complaint made inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def counted(count: int, noun: str, plural: str = "") -> str:
    """A count with its noun.

    >>> counted(1, "tile"), counted(2000, "tile")
    ('1 tile', '2,000 tiles')
    """
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def in_full(count: int, separator: str = "") -> str:
    """A count in digits, however many. Python's own conversion refuses more than 4,300.

    >>> in_full(2339, ","), len(in_full(10**5000))
    ('2,339', 5001)
    """
    return format(Decimal(count), f"{separator}f")


TOLD_OF_A_KIND = 8


def some_of(words: Sequence[str]) -> str:
    """A list in words, cut short if it is long.

    >>> some_of("abc"), some_of("abcdefghij")
    ('a, b and c', 'a, b, c, d, e, f, g, h and 2 more')
    """
    told, untold = list(words[:TOLD_OF_A_KIND]), len(words) - TOLD_OF_A_KIND
    *first, last = [*told, f"{untold:,} more"] if untold > 0 else told
    return f"{', '.join(first)} and {last}" if first else last
