"""The vocabulary: what a search is asked, and what it hands back.

Regions and colors are numbers from 0.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from fourfold.geometry.graphs import Graph

Palette: TypeAlias = Sequence[int]  # the colors that may be used, preferred ones first
Pins: TypeAlias = Mapping[int, int]  # the colors that some regions must have

BLANK = -1


def subgraph(graph: Graph, regions: Sequence[int]) -> Graph:
    """These regions and the borders among them, renumbered by their place in `regions`.

    >>> subgraph([[1], [0, 2], [1]], [2, 1])
    [[1], [0]]
    """
    place = {region: i for i, region in enumerate(regions)}
    return [[place[other] for other in graph[region] if other in place] for region in regions]


def pinned_colors(graph: Graph, pins: Pins) -> list[int]:
    """Where every search starts: all blank but the pins."""
    colors = [BLANK] * len(graph)
    for region, color in pins.items():
        colors[region] = color
    return colors


@dataclass(frozen=True)
class Witness:
    """The regions that show why some number of colors is too few, and the reason in a sentence.

    - "clique": regions that all border each other.
    - "odd cycle": a ring of regions, in order.
    - "odd wheel": a hub, then the ring around it.
    - "search": a part of the map that a finished search could not color.
    - "pins": pinned regions that cannot all keep their colors.

    Where each owner has one color, `owners` are those whose scattered regions force a fifth.
    """

    kind: Literal["clique", "odd cycle", "odd wheel", "search", "pins"]
    regions: tuple[int, ...]
    reason: str
    owners: tuple[str, ...] = ()


@dataclass(frozen=True)
class Coloring:
    """A color for each region. No coloring that keeps the pins has fewer than `lower_bound`.

    >>> Coloring((0, 3, 0), lower_bound=1, witness=None).color_count
    2
    """

    colors: tuple[int, ...]
    lower_bound: int
    witness: Witness | None

    @property
    def color_count(self) -> int:
        """How many different colors are used."""
        return len(set(self.colors))


class Bound(NamedTuple):
    """At least so many colors are needed. A bound of 0 or 1 has no witness."""

    colors: int
    witness: Witness | None = None


class Obstruction(NamedTuple):
    """Regions that the palette cannot color, even alone, while these pins hold."""

    regions: list[int]
    pins: list[int]


class ListColoring(NamedTuple):
    """A part of a map: give each region one of its `options`, all below `color_count`.

    `hints` are the colors that the regions would like to keep; some may be blank.
    """

    graph: Graph
    color_count: int
    options: list[list[int]]
    hints: list[int]


class Decision(NamedTuple):
    """A color from each list, or else None and a `core` of regions that cannot be colored."""

    colors: list[int] | None
    core: list[int]


def least_clashing(lists: ListColoring, colors: list[int], region: int, options: list[int]) -> int:
    """The option that the fewest neighbors have, and the region's hint if that is one of them.

    >>> path = ListColoring([[1], [0, 2], [1]], 3, [[0, 1, 2]] * 3, hints=[0, 2, 0])
    >>> least_clashing(path, [0, -1, 0], 1, [0, 1, 2])
    2
    """
    seen = [colors[other] for other in lists.graph[region]]
    return min(options, key=lambda color: (seen.count(color), color != lists.hints[region]))
