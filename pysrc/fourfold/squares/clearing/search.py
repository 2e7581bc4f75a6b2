"""From a question to a clearing: find the center with the most room, and write it in decimals."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count
from math import ceil, floor, log10

import numpy as np

from fourfold.core import Impossible, InputError, Outcome, Search, Solved, Stopped, with_best
from fourfold.geometry.globe import degree_lengths
from fourfold.geometry.numbers import Exact, exact, spelled
from fourfold.geometry.outlines import Floats
from fourfold.squares.chart import ERROR
from fourfold.squares.clearing.check import leaves_outline, leaves_window, points_in
from fourfold.squares.clearing.shapes import Circle, Clearing, GroundSquare, Shape, Square, size_in
from fourfold.squares.clearing.words import no_room
from fourfold.squares.ground import GroundQuestion
from fourfold.squares.question import Question
from fourfold.squares.solve.clearing.bounding import Peak, search_peak
from fourfold.squares.solve.clearing.rulers import (
    CircleRuler,
    GroundCircleRuler,
    GroundSquareRuler,
    Ruler,
    SquareRuler,
)
from fourfold.squares.solve.clearing.terrain import INSET, flat_terrain, ground_terrain

FLAT_TOLERANCE = 2e-6  # of the extent: the room that the search may miss
GROUND_TOLERANCE = 1e-4  # of the room itself
WIDEST_CHORD = 8.3e6  # meters, for 9,000 km. Beyond it, a chord says too little of its arc.


def search_clearing(question: Question) -> Search[Outcome[Clearing]]:
    """Answer the question. When a size does not fit, the witness is the largest that does."""
    survey = survey_of(question)
    if not survey.ruler.count:
        raise InputError("nothing on the globe stops a circle: give points or an outline")
    peak = yield from with_best(survey.search(), survey.best_so_far)
    return (yield from concluded(survey, peak))


def survey_of(question: Question) -> "Survey":
    """The question, on the ground or on the plane."""
    return Ground(question) if isinstance(question, GroundQuestion) else Plane(question)


def concluded(survey: "Survey", peak: Peak) -> Search[Outcome[Clearing]]:
    """The outcome, once the center with the most room is known."""
    question = survey.question
    if not peak.ceiling:
        raise InputError("no part of the outline lies in the window")
    if question.k is not None:
        half, noise = float(question.k) / 2, survey.noise
        if peak.room < half - noise <= peak.ceiling + survey.unseen:
            # Look again, as closely as floats can, at only the boxes that might hold the size.
            closer = search_peak(survey.ruler, lambda room: survey.bar_at(half, room), noise, peak)
            peak = yield from with_best(closer, lambda _: None)
        if peak.room >= half - noise and (found := survey.sized(peak, question.k)):
            return Solved(survey.told(found))
    largest = survey.largest(peak)
    if largest is None:
        return Stopped(
            f"No room was found. Any that there is, is under {2 * peak.ceiling:.1g} wide."
        )
    if question.k is None:
        return Solved(survey.told(largest))
    if peak.ceiling + survey.unseen < half - noise:
        assert not isinstance(largest, Circle)
        bounded = replace(largest, upper_bound=min(largest.upper_bound, question.k))
        return Impossible(" ".join(no_room(question, survey.told(bounded))), bounded)
    return Stopped(
        f"A side of {spelled(question.k)} is too near the largest to tell whether it fits.",
        survey.told(largest),
    )


def extent_of(question: Question) -> float:
    """The longer side of the window, or of the outline if that is smaller."""
    windows = [question.given_window, *([question.within.window] if question.within else [])]
    return min(float(max(window.width, window.height)) for window in windows)


def stops(question: Question, found: Clearing) -> list[int]:
    """The points that keep an answer from growing, or all but do."""
    share = 1e-3 if question.degrees else 1e-6 * extent_of(question) / float(size_in(found))
    return sorted(points_in(question, scaled(found, 1 + share)))


def scaled(shape: Shape, factor: float) -> Shape:
    """A shape made larger or smaller about its center. On the ground, only its bounds are."""
    if isinstance(shape, Circle):
        return replace(shape, radius=shape.radius * factor)
    x0, y0, x1, y1 = shape.bounds
    dx, dy = (exact(float(side) * (factor - 1) / 2) for side in (x1 - x0, y1 - y0))
    return Square(x0 - dx, y0 - dy, x1 - x0 + 2 * dx, y1 - y0 + 2 * dy, 0)


class Survey(ABC):
    """A question, as it is put to the search and answered from it.

    `noise` is what rounding may do to a room, and `unseen` what the rim of the window may add.
    """

    ruler: Ruler
    noise: float
    unseen = 0.0

    def __init__(self, question: Question) -> None:
        self.question = question
        self.sides = 1 if question.circle else 2  # the size, in rooms

    @abstractmethod
    def bar(self, room: float) -> float:
        """What a box must promise, once so much room is found."""

    @abstractmethod
    def search(self) -> Search[Peak]:
        """The center with the most room."""

    @abstractmethod
    def sizes(self, peak: Peak) -> Iterator[Exact]:
        """The decimals that might be the largest size, best first. The last is sure to fit."""

    @abstractmethod
    def sized(self, peak: Peak, size: Exact) -> Clearing | None:
        """A shape of this size at the peak, if there is one whose numbers can be written."""

    def settles(self, peak: Peak) -> bool:
        """Whether a peak is more than a hair wide, and as near the most room as `search` gets."""
        return peak.ceiling <= self.bar(peak.room) < 2 * peak.room

    def bar_at(self, half: float, room: float) -> float:
        """What a box must promise, while the question is whether any room reaches `half`."""
        return (
            max(half - 2 * self.noise - self.unseen, room + self.noise) if room < half else np.inf
        )

    def largest(self, peak: Peak) -> Clearing | None:
        """The largest shape at the peak."""
        sizes = () if peak.center is None else self.sizes(peak)
        return next(filter(None, (self.sized(peak, size) for size in sizes if size > 0)), None)

    def best_so_far(self, peak: Peak) -> Clearing | None:
        """What to report if the search is stopped."""
        return self.largest(peak)

    def told(self, found: Clearing) -> Clearing:
        """The shape, unless it cannot stand as an answer."""
        return found


class Plane(Survey):
    """Each shape is put to the exact test before it is given."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        terrain = flat_terrain(question.points.xy, question.window, question.within)
        self.ruler = CircleRuler(terrain) if question.circle else SquareRuler(terrain)
        self.extent = extent_of(question)
        self.noise = 32 * float(np.spacing(np.abs(terrain.corners).max()))

    def bar(self, room: float) -> float:
        return room + max(FLAT_TOLERANCE * self.extent, self.noise)

    def search(self) -> Search[Peak]:
        peak = yield from search_peak(self.ruler, self.bar, self.noise)
        return peak._replace(ceiling=peak.ceiling and max(peak.ceiling, INSET.max() * self.extent))

    def sizes(self, peak: Peak) -> Iterator[Exact]:
        size, grain = self.sides * peak.room, self._grain(peak)
        yield round(size / grain) * grain
        yield floor((size - 4 * self.noise) / grain - 2) * grain

    def sized(self, peak: Peak, size: Exact) -> Clearing | None:
        assert peak.center is not None
        question, grain = self.question, self._grain(peak)
        bound = max(ceil(self.sides * (peak.ceiling + self.noise) / grain) * grain, size)
        spare = max(0.7 * (peak.room - float(size) / self.sides), 0)
        anchor = peak.center - (0 if question.circle else float(size) / 2)
        slacks = [max(spare, float(grain) / 2)]
        if question.k or spare < self.noise:  # this very size is wanted, at any cost in digits
            slacks.append(spare + self.noise)
        for slack in slacks:
            x, y = (_shortest(value, slack) for value in anchor.tolist())
            found: Clearing = Square(exact(x), exact(y), exact(size), exact(size), exact(bound))
            if question.circle:
                found = Circle((x, y), float(size), float(bound))
            holds_none = next(points_in(question, found), None) is None
            if holds_none and not (
                leaves_window(question, found) or leaves_outline(question, found)
            ):
                return found
        return None

    def _grain(self, peak: Peak) -> Fraction:
        return _power_below(min(1e-7 * self.extent, 1e-3 * peak.room))


class Ground(Survey):
    """Lengths are in meters, and a shape keeps a hair away from all that stops it."""

    question: GroundQuestion

    def __init__(self, question: GroundQuestion) -> None:
        super().__init__(question)
        places, window = question.given_points.xy, question.given_window
        terrain = ground_terrain(places, window, question.within, over_poles=question.circle)
        self.ruler = GroundCircleRuler(terrain) if question.circle else GroundSquareRuler(terrain)
        self.extent = extent_of(question) * float(degree_lengths(np.zeros(1)).max())
        self.noise, self.unseen = 1e-7, 2 * INSET.max() * self.extent

    def bar(self, room: float) -> float:
        return room + max(GROUND_TOLERANCE * room, 2 * self.unseen, self.noise)

    def search(self) -> Search[Peak]:
        peak = yield from search_peak(self.ruler, self.bar, self.noise)
        if self.question.circle and peak.room > WIDEST_CHORD:
            self.ruler = GroundCircleRuler(self.ruler.terrain, on_sphere=True)
            peak = yield from search_peak(self.ruler, self.bar, self.noise)
        return peak

    def settles(self, peak: Peak) -> bool:
        on_sphere = isinstance(self.ruler, GroundCircleRuler) and self.ruler.on_sphere
        return super().settles(peak) and (peak.room > WIDEST_CHORD or not on_sphere)

    def bar_at(self, half: float, room: float) -> float:
        return max(super().bar_at(half, room), room * (1 + GROUND_TOLERANCE / 10))

    def sizes(self, peak: Peak) -> Iterator[Exact]:
        size = self._meters(peak.room)[0]
        grain = _power_below(1e-4 * size)
        yield floor(size * (1 - 4e-6) / grain) * grain

    def sized(self, peak: Peak, size: Exact) -> Clearing | None:
        assert peak.center is not None
        most, grain = self._meters(peak.ceiling + self.unseen)[1], _power_below(1e-4 * peak.room)
        bound, scale = ceil(most / grain) * grain, degree_lengths(peak.center[1])
        spare = min(self._meters(peak.room)[0] - float(size), 1e-3 * float(size)) / self.sides
        if spare <= 0:
            return None
        slacks = np.minimum(0.45 * spare / scale, 1).tolist()
        if self.question.circle:
            x, y = peak.center.tolist()
            x, y = (x, y) if abs(y) <= 90 else (x + 180, np.copysign(180, y) - y)  # over a pole
            center = _shortest((x + 180) % 360 - 180, slacks[0]), _shortest(float(y), slacks[1])
            return Circle(center, float(size), float(bound), "m")
        spans: Floats = float(size) / scale
        low = list(map(_shortest, (peak.center - spans / 2).tolist(), slacks))
        high = map(_shortest, (low + spans).tolist(), np.minimum(slacks, 1e-5 * spans).tolist())
        west, south, east, north = map(exact, (*low, *high))
        turn, side = 360 * ((west + 180) // 360), exact(size)
        return GroundSquare(west - turn, south, side, side, east - turn, north, exact(bound))

    def best_so_far(self, peak: Peak) -> Clearing | None:
        found = self.largest(peak)
        return found if found and _is_true(found) else None

    def told(self, found: Clearing) -> Clearing:
        if not _is_true(found):
            raise self.question.too_large()
        return found

    def _meters(self, room: float) -> tuple[float, float]:
        """The least and the most size along the ground that a room stands for."""
        ruler = self.ruler
        return ruler.arcs(room) if isinstance(ruler, GroundCircleRuler) else (2 * room, 2 * room)


def _is_true(found: Clearing) -> bool:
    """Whether a square's south and north sides are both as long as it says."""
    if not isinstance(found, GroundSquare):
        return True
    sides = degree_lengths(np.array([found.y, found.north], dtype=np.float64))[0]
    return bool(np.abs(sides * float(found.east - found.x) / float(found.width) - 1).max() <= ERROR)


def _power_below(length: float) -> Fraction:
    return Fraction(10) ** floor(log10(length))


def _shortest(value: float, slack: float) -> float:
    """The number with the fewest decimals that is so near a value."""
    near = (round(value, places) for places in count())
    return next(number for number in near if abs(number - value) <= slack) + 0.0
