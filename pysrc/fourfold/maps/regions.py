"""A map as the solvers and the pictures see it, wherever it came from."""

from dataclasses import dataclass
from typing import NamedTuple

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
