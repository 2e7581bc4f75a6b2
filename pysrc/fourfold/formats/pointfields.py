"""Points, windows and outlines as the fields of a scene, and of an update to the page."""

from typing import TYPE_CHECKING, Any, NamedTuple, NotRequired, TypeAlias, TypedDict

import numpy as np

from fourfold.core import InputError, finish
from fourfold.core.fields import read_list
from fourfold.core.wire import Floats, Ints, Update
from fourfold.core.words import at
from fourfold.geometry.numbers import portable
from fourfold.geometry.outlines import Outlines
from fourfold.geometry.points import Points, as_points
from fourfold.geometry.rectangle import Rectangle

if TYPE_CHECKING:  # The page's first answer has no outline, and does not wait for its code.
    from fourfold.formats.records import Records
    from fourfold.geometry.outline import Outline

Written: TypeAlias = int | float | str
"""An exact number in a document: text, where a float would round it."""


class Columns(TypedDict):
    """The columns of the file that was last opened, and the two that were read."""

    names: list[str]
    chosen: NotRequired[tuple[str, str] | None]
    layer: NotRequired[str]  # of a file that has layers, which `names` then lists


class DrawnOutline(TypedDict):
    """An outline on the picture's plane: its rings end to end, and where each one starts.

    `walls` has the two ends of each line to draw around it. A cut in the globe is not among them.
    """

    xy: Floats
    ring_starts: Ints
    walls: Floats


class PointsUpdate(Update, total=False):
    """What a tab tells the page of the points that the user can edit."""

    points: Floats
    moved: tuple[int, float, float]  # an index, and its new x and y
    step: float  # of the lattice that dragged points land on
    columns: Columns
    chart: tuple[float, float, float, float] | None  # degrees at the origin, and units to a degree
    places: Floats | None  # each point's degrees, for a picture that has no such simple chart
    outline: DrawnOutline | None


def read_points(value: Any) -> Points:
    """Points from a list of pairs."""
    return as_points(value if isinstance(value, np.ndarray) else read_list(value))


def write_points(points: Points) -> Any:
    """Points for a document: their array, unless that would round some of them."""
    if not points.long:
        return points.xy
    pairs = points.xy.tolist()
    for index, pair in points.long.items():
        pairs[index] = list(pair)
    return pairs


def write_window(window: Rectangle) -> list[Written]:
    """A window's bounds for a document."""
    return [portable(bound) for bound in window.bounds]


def read_rings(value: Any) -> Outlines:
    """One region, from a list of rings that are each a list of corners."""
    from fourfold.geometry.outline.union import require_few

    if not all(hasattr(ring, "__len__") for ring in read_list(value)):
        raise InputError("must be a list of rings, each a list of corners")
    require_few(sum(map(len, value)))
    rings = []
    for index, ring in enumerate(value):
        with at(f"ring {index}"):
            rings.append(as_points(ring).xy)
    return Outlines.of([rings])


def read_outline(value: Any, degrees: bool) -> "Outline":
    """The outline of a document, which `Outline.listed` wrote."""
    from fourfold.geometry.outline.union import unite

    region = read_rings(value)
    if degrees and (np.abs(region.xy) > (361, 91)).any():
        raise InputError("the outline is not in longitude and latitude")
    return finish(unite(region, degrees))


class HandedPoints(NamedTuple):
    """Points on their way from one tab to another."""

    points: Points
    window: Rectangle
    degrees: bool
    y_up: bool
    outline: "Outline | None" = None
    crs: str = ""  # the name or WKT of their system, unless that goes without saying
    records: "Records | None" = None
