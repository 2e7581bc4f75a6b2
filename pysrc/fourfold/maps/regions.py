"""A map as the solvers and the pictures see it, wherever it came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fourfold.core.words import TOLD_OF_A_KIND, some_of
from fourfold.geometry.graphs import Graph, borders_of, graph_of
from fourfold.geometry.outlines import Outlines


class Inferred(NamedTuple):
    """A border across a gap or an overlap, and a spot on it in the file's own coordinates."""

    one: int
    other: int
    x: float
    y: float


class Holdings(NamedTuple):
    """A holding has one color: it is all the regions of an owner, or one region that has none.

    `of` gives each region's holding, and `first` each holding's first region.
    """

    graph: Graph
    of: Sequence[int]
    first: Sequence[int]

    def gather(self, colors: Sequence[int]) -> list[int]:
        """The color of each holding, from those of the regions."""
        return [colors[region] for region in self.first]

    def spread(self, colors: Sequence[int]) -> list[int]:
        """The color of each region, from those of the holdings."""
        return [colors[holding] for holding in self.of]

    def regions_of(self, holdings: Sequence[int]) -> list[int]:
        """All their regions, holding by holding."""
        if len(self.first) == len(self.of):
            return list(holdings)
        place = {holding: index for index, holding in enumerate(holdings)}
        held = (region for region, holding in enumerate(self.of) if holding in place)
        return sorted(held, key=lambda region: place[self.of[region]])

    def fellows(self, region: int) -> list[int]:
        """The regions that must have this one's color, itself among them."""
        return self.regions_of([self.of[region]])


@dataclass(frozen=True)
class Map:
    """Regions in file order, who borders whom, and what the reader has to tell.

    A bare graph has no outlines. Outlines in longitude and latitude name the
    `projection` to draw them in. A map is `labeled` if its pictures print its names.
    Regions that have one of the `owners` in common take one color; an empty one is no owner.
    """

    neighbors: Graph
    outlines: Outlines | None
    notes: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    projection: str | None = None
    y_up: bool = False
    ids: tuple[str, ...] = ()
    inferred: tuple[Inferred, ...] = ()
    labeled: bool = False
    owners: tuple[str, ...] = ()

    @cached_property
    def holdings(self) -> Holdings:
        """What there is to color, and who borders whom there.

        >>> Map([[1], [0, 2], [1]], None, owners=("Spain", "", "Spain")).holdings
        Holdings(graph=[[1], [0]], of=[0, 1, 0], first=[0, 1])
        """
        everyone = range(len(self.neighbors))
        if not self.owners:
            return Holdings(self.neighbors, everyone, everyone)
        firsts: dict[str | int, int] = {}
        leads = [firsts.setdefault(owner or r, r) for r, owner in enumerate(self.owners)]
        number = {region: holding for holding, region in enumerate(firsts.values())}
        of = [number[lead] for lead in leads]
        borders = [(of[a], of[b]) for a, b in borders_of(self.neighbors)]
        return Holdings(graph_of(len(number), borders), of, list(number))

    def label(self, region: int) -> str:
        """A region's name, or else its index."""
        return self.names[region] if self.names and self.names[region] else str(region)


def named(regions: Map, which: Sequence[int], noun: str = "region", first: bool = False) -> str:
    """Some regions in words, cut short if they are many. With `first`, they start the sentence.

    >>> named(Map([], None, names=("Utah", "Nevada")), [1, 0]), named(Map([], None), [7], "tile")
    ('Nevada and Utah', 'tile 7')
    """
    labels = [regions.label(region) for region in which]
    listed = some_of(labels)
    if not all(label.isdecimal() for label in labels[:TOLD_OF_A_KIND]):
        return listed
    return f"{noun.capitalize() if first else noun}{'s' if len(labels) > 1 else ''} {listed}"
