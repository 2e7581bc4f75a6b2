"""How many polyominoes there are: the number, and the sentence that says it."""

from fourfold.core import InputError, Search, Solved, limits
from fourfold.polyforms.catalog import search_catalog
from fourfold.polyforms.filters import NO_FILTER, Filter
from fourfold.polyforms.solve.counting import counted_degree, search_count

PREFIXES = ("mon", "d", "tr", "tetr", "pent", "hex", "hept", "oct", "non", "dec", "undec", "dodec")


def is_listed(n: int, kind: str) -> bool:
    """Whether these polyominoes are few enough to list."""
    return n <= limits.LISTED_DEGREE[kind]


def census_degree(n: object, kind: str, only: Filter) -> int:
    """The degree, once it is seen to be one that can be counted under this filter."""
    degree = counted_degree(n, kind)
    if only != NO_FILTER and not is_listed(degree, kind):
        raise InputError(
            f"a filter needs a list, and {kind} polyominoes are listed up to "
            f"{limits.LISTED_DEGREE[kind]} cells: clear the filter to count those of {degree}"
        )
    return degree


def search_census(n: int, kind: str, only: Filter = NO_FILTER) -> Search[Solved[int]]:
    """Count the polyominoes that pass a filter. Without one, none is listed."""
    degree = census_degree(n, kind, only)
    if only == NO_FILTER:
        return (yield from search_count(degree, kind))
    return Solved(len((yield from search_catalog(degree, kind, only)).answer))


def describe_count(count: int, n: int, kind: str, only: Filter = NO_FILTER) -> str:
    """A count as a sentence.

    >>> describe_count(12, 5, "free")
    'There are 12 free pentominoes.'
    >>> describe_count(1, 7, "free", Filter(holes=True))
    'There is 1 free heptomino with a hole.'
    """
    verb, plural = ("is", "") if count == 1 else ("are", "es")
    has_prefix = n <= len(PREFIXES)
    name = f"{PREFIXES[n - 1]}omino{plural}" if has_prefix else f"polyomino{plural} of {n} cells"
    number = f"{count:,}" if count else "no"
    return f"There {verb} {number} {kind} {name} {only.describe()}".rstrip() + "."
