"""A map as the solvers and the pictures see it, wherever it came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fourfold.core.words import TOLD_OF_A_KIND, some_of
from fourfold.geometry.graphs import Graph
from fourfold.geometry.outlines import Outlines


class Inferred(NamedTuple):
    """A border across a gap or an overlap, and a spot on it in the file's own coordinates."""

    one: int
    other: int
    x: float
    y: float


@dataclass(frozen=True)
class Map:
    """Regions in file order, who borders whom, and what the reader has to tell.

    A bare graph has no outlines. Outlines in longitude and latitude name the
    `projection` to draw them in.
    """

    neighbors: Graph
    outlines: Outlines | None
    notes: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    projection: str | None = None
    y_up: bool = False
    ids: tuple[str, ...] = ()
    inferred: tuple[Inferred, ...] = ()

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
