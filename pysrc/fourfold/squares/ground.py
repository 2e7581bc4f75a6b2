"""Empty space on the ground: positions in degrees, and lengths in meters.

The question is put on a chart, where the plane's searches answer it, and the answer is put back.
Where no chart is true, and for circles and outlines, the chart serves only for the picture.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar, Self

import numpy as np

from fourfold.core import InputError
from fourfold.geometry.globe import as_degrees_window, degrees_window
from fourfold.geometry.numbers import Exact, exact, spelled
from fourfold.geometry.points import Point, Points, PointsLike, as_points
from fourfold.geometry.rectangle import Rectangle, WindowLike
from fourfold.squares.chart import Chart, true_window
from fourfold.squares.question import Question, ask


class TooLargeError(InputError):
    """The answer would hold too much of the globe for its sides to be alike."""


@dataclass(frozen=True)
class GroundRectangle(Rectangle):
    """A rectangle between two meridians and two parallels.

    `(x, y)` is its south-west corner and `(east, north)` the opposite one, in degrees.
    `width` and `height` are in meters. Across the antimeridian, `east` passes 180.
    """

    east: Exact
    north: Exact
    unit: ClassVar[str] = "m"

    @property
    def bounds(self) -> tuple[Exact, Exact, Exact, Exact]:
        """West, south, east and north, in degrees."""
        return self.x, self.y, self.east, self.north


@dataclass(frozen=True, kw_only=True)
class GroundQuestion(Question):
    """A question whose `points` and `window` are those of `lonlat` on a chart."""

    lonlat: Points
    chart: Chart
    slack: ClassVar[Exact] = Fraction(1, 200)

    @property
    def is_exact(self) -> bool:
        """Where the chart is not true, a square is measured at its own latitude."""
        return super().is_exact and bool(self.chart.is_true or self.rectangle or self.height)

    @property
    def field(self) -> Rectangle:
        """The window that the exact searches get. One that is too large can only be shown."""
        if not self.chart.is_true:
            raise self.too_large()
        return self.window

    def too_large(self) -> "TooLargeError":
        """The refusal of an answer that would not have its shape on the ground."""
        middle = np.median(self.points.xy, axis=0) if len(self.points) else self._middle()
        example = " ".join(map(spelled, self.window_near(*middle).bounds))
        cause = "the square would reach too far from south to north to be square"
        others = "a circle (--circle in the command); a square of a smaller side (-k)"
        if self.rectangle or self.height:
            cause = "the window reaches too far from south to north for a rectangle to be true"
            others = "a square or a circle (--circle in the command)"
        return TooLargeError(
            f"{cause} on the ground, where meridians close in. What works: {others}; a smaller "
            f"window, such as {example} (--window); projected coordinates, such as UTM; or the "
            "degrees taken as a plane (--flat)"
        )

    @property
    def given_points(self) -> Points:
        return self.lonlat

    @property
    def given_window(self) -> Rectangle:
        return self.chart.window

    def to_plane(self, point: Point) -> Point:
        return Points(self.chart.meters(np.array([point], dtype=np.float64)))[0]

    def from_plane(self, point: Point) -> Point:
        """A spot of the plane, in degrees."""
        chart = self.chart
        return chart.wrapped(chart.degrees(0, point[0])), chart.degrees(1, point[1])

    def told(self, found: Rectangle) -> GroundRectangle:
        west, south, east, north = (
            self._side(side % 2, bound, is_low=side < 2) for side, bound in enumerate(found.bounds)
        )
        x = self.chart.wrapped(west)
        return GroundRectangle(x, south, found.width, found.height, exact(east + x - west), north)

    def with_point(self, index: int, point: Point) -> Self:
        lonlat = self.lonlat.with_point(index, self.from_plane(point))
        return replace(super().with_point(index, point), lonlat=lonlat)

    def without(self, index: int) -> Self:
        return replace(super().without(index), lonlat=self.lonlat.without(index))

    def changed(self, **changes: Any) -> Self:
        if changes.keys().isdisjoint({"points", "window", "pixels", "within"}):
            return super().changed(**changes)  # on the same chart
        given: dict[str, Any] = {"points": self.lonlat, "window": self.chart.window}
        return replace(self, **vars(ask_anywhere(**vars(self) | given | changes)))

    def window_near(self, x: float, y: float) -> Rectangle:
        """A window that is not too large, about the point nearest to a spot of the plane."""
        if len(self.points):
            x, y = self.points.xy[np.hypot(*(self.points.xy - (x, y)).T).argmin()]
        longitude, latitude = self.from_plane((Fraction(x), Fraction(y)))
        return true_window(float(longitude), float(latitude))

    def _middle(self) -> tuple[float, float]:
        return float(self.window.width) / 2, float(self.window.height) / 2

    def _side(self, axis: int, meters: Exact, is_low: bool) -> Exact:
        """A side in degrees. It takes the very digits of what it touches, so nothing slips in."""
        touching = self.lonlat.take(np.flatnonzero(self.points.xy[:, axis] == float(meters)))
        stops = [touching.extreme(axis, highest=is_low)] if len(touching) else []
        if axis == 0:
            stops = [self.chart.unwrapped(stop) for stop in stops]
        walls = zip(self.window.bounds[axis::2], self.given_window.bounds[axis::2], strict=True)
        stops += [degrees for wall, degrees in walls if wall == meters]
        return (max if is_low else min)(stops) if stops else self.chart.degrees(axis, meters)


def ask_anywhere(points: PointsLike, window: WindowLike | None = None, **options: Any) -> Question:
    """`ask`, but with `degrees` the points and the window are in degrees and the size in meters."""
    if not options.get("degrees"):
        return ask(points, window=window, **options)
    if options.get("pixels"):
        raise InputError("points cannot be both pixels and degrees")
    lonlat = as_points(points)
    for index in np.flatnonzero((np.abs(lonlat.xy) > (360, 90)).any(axis=1))[:1].tolist():
        shown = ", ".join(map(spelled, lonlat[index]))
        raise InputError(f"point {index} is ({shown}), which is not a longitude and a latitude")
    if window is None and options.get("within"):
        window = options["within"].window
    chart = Chart.of(degrees_window(lonlat) if window is None else as_degrees_window(window))
    plane = ask(Points(chart.meters(lonlat.xy)), window=chart.plane, **options)
    return GroundQuestion(**vars(plane), lonlat=lonlat, chart=chart)
