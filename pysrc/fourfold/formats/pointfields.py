"""Points and windows as the fields of a scene, and of an update to the page."""

from typing import Any, NamedTuple, NotRequired, TypeAlias, TypedDict

import numpy as np

from fourfold.core.fields import read_list
from fourfold.core.wire import Floats, Update
from fourfold.geometry.numbers import portable
from fourfold.geometry.points import Points, as_points
from fourfold.geometry.rectangle import Rectangle

Written: TypeAlias = int | float | str
"""An exact number in a document: text, where a float would round it."""


class Columns(TypedDict):
    """The columns of the file that was last opened, and the two that were read."""

    names: list[str]
    chosen: NotRequired[tuple[str, str] | None]


class PointsUpdate(Update, total=False):
    """What a tab tells the page of the points that the user can edit."""

    points: Floats
    moved: tuple[int, float, float]  # an index, and its new x and y
    step: float  # of the lattice that dragged points land on
    columns: Columns
    chart: tuple[float, float, float, float] | None  # degrees at the origin, and units to a degree
    places: Floats | None  # each point's degrees, for a picture that has no such simple chart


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


class HandedPoints(NamedTuple):
    """Points on their way from one tab to another."""

    points: Points
    window: Rectangle
    degrees: bool
    y_up: bool
