"""Points and windows as the fields of a scene."""

from typing import Any, NamedTuple

import numpy as np

from fourfold.core.fields import read_list
from fourfold.geometry.numbers import portable
from fourfold.geometry.points import Points, as_points
from fourfold.geometry.rectangle import Rectangle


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


def write_window(window: Rectangle) -> list[int | float | str]:
    """A window's bounds for a document."""
    return [portable(bound) for bound in window.bounds]


class HandedPoints(NamedTuple):
    """Points on their way from one tab to another."""

    points: Points
    window: Rectangle
    degrees: bool
    y_up: bool
