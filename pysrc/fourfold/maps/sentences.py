"""Regions in sentences: by name where they have one, and else by number."""

from collections.abc import Sequence

from fourfold.maps.regions import Map

NAMED_AT_MOST = 8


def named(regions: Map, which: Sequence[int], noun: str = "region", first: bool = False) -> str:
    """Some regions in words, cut short if they are many. With `first`, they start the sentence.

    >>> named(Map([], None, names=("Utah", "Nevada")), [1, 0]), named(Map([], None), [7], "tile")
    ('Nevada and Utah', 'tile 7')
    """
    labels = [regions.label(region) for region in which[:NAMED_AT_MOST]]
    more = [f"{len(which) - len(labels):,} more"] * (len(which) > len(labels))
    *others, last = labels + more
    listed = f"{', '.join(others)} and {last}" if others else last
    if not all(label.isdecimal() for label in labels):
        return listed
    return f"{noun.capitalize() if first else noun}{'s' if others else ''} {listed}"
