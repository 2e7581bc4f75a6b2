"""Is this shape empty, and inside? The definitions, sharing nothing with the search.

On the plane they are exact: floats settle what is beyond doubt, and fractions the rest.
"""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from fourfold.geometry.numbers import Exact, exact
from fourfold.geometry.outlines import Floats, Indices
from fourfold.geometry.points import Point, Points
from fourfold.squares.check import points_inside
from fourfold.squares.clearing.shapes import Circle, Shape
from fourfold.squares.question import Question

EQUATOR, FLATTENING = 6_378_137, 1 / 298.257_223_563  # of WGS 84
DOUBT = 1e-13  # of the largest number in a formula: far more than its rounding can come to
Box = tuple[Exact, Exact, Exact, Exact]


def points_in(question: Question, shape: Shape) -> Iterator[int]:
    """The indices of the points strictly inside."""
    points = question.given_points
    if not isinstance(shape, Circle):
        yield from sorted(
            i for box in _turns(question, shape.bounds) for i in points_inside(points, *box)
        )
    elif question.degrees:
        yield from np.flatnonzero(on_ground(shape.center, points.xy) < shape.radius).tolist()
    else:
        yield from _in_circle(shape, points, points)


def leaves_window(question: Question, shape: Shape) -> bool:
    """Whether any of it lies beyond the window."""
    x0, y0, x1, y1 = question.given_window.bounds
    is_belt = question.degrees and x1 - x0 == 360
    if not isinstance(shape, Circle):
        box = shape.bounds
    elif question.degrees:
        corners = np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)], dtype=np.float64)
        sides = slice(0, 4, 2 if is_belt else 1)
        if _meets_on_ground(shape, corners[sides], corners[1:][sides]):
            return True
        box = _around(shape, 0)
    else:
        box = _around(shape, exact(shape.radius))
    return not any(
        (is_belt or (x0 <= west and east <= x1)) and y0 <= south and north <= y1
        for west, south, east, north in _turns(question, box)
    )


def leaves_outline(question: Question, shape: Shape) -> bool:
    """Whether a wall comes into it, or its middle is outside."""
    if not (outline := question.within):
        return False
    tails, heads = outline.walls
    if not isinstance(shape, Circle):
        meets = any(_meets_box(box, tails, heads) for box in _turns(question, shape.bounds))
    elif question.degrees:
        meets = _meets_on_ground(shape, tails, heads)
    else:
        meets = next(_in_circle(shape, Points(tails), Points(heads)), None) is not None
    x0, y0, x1, y1 = _around(shape, 0) if isinstance(shape, Circle) else shape.bounds
    x, y = float(x0 + x1) / 2, float(y0 + y1) / 2
    if question.degrees:
        x, y = (x + 180) % 360 - 180, min(y, 90 - 1e-9)
    level = (outline.xy[:, 1] > y) != (outline.ahead[:, 1] > y)
    (ax, ay), (bx, by) = outline.xy[level].T, outline.ahead[level].T
    return meets or np.count_nonzero(ax + (y - ay) / (by - ay) * (bx - ax) > x) % 2 == 0


def on_ground(place: tuple[float, float], others: Floats) -> Floats:
    """The meters from a place to each of some others, by Lambert's formula for long lines."""
    one, other = (
        np.arctan((1 - FLATTENING) * np.tan(np.radians(y))) for y in (place[1], others[:, 1])
    )
    mean, half = np.sin((one + other) / 2) ** 2, np.sin((other - one) / 2) ** 2
    turn = np.sin(np.radians(others[:, 0] - place[0]) / 2) ** 2
    haversine = (half + np.cos(one) * np.cos(other) * turn).clip(1e-300, 1 - 1e-15)
    angle = 2 * np.arcsin(np.sqrt(haversine))
    x = (angle - np.sin(angle)) * mean * (1 - half) / (1 - haversine)
    y = (angle + np.sin(angle)) * (1 - mean) * half / haversine
    meters: Floats = EQUATOR * (angle - FLATTENING / 2 * (x + y))
    return meters


def _around(circle: Circle, reach: Exact) -> Box:
    x, y = map(exact, circle.center)
    return x - reach, y - reach, x + reach, y + reach


def _turns(question: Question, box: Box) -> list[Box]:
    """A box, and on the globe the same box by its other longitudes."""
    turns = (0, -360, 360) if question.degrees else (0,)
    return [(box[0] + turn, box[1], box[2] + turn, box[3]) for turn in turns]


def _in_circle(circle: Circle, tails: Points, heads: Points) -> Iterator[int]:
    """The segments that come strictly inside: by an end, or by the foot of the perpendicular."""
    reach = 2 * circle.radius + DOUBT * np.abs(circle.center).max()
    near = _near(tails.xy, heads.xy, *np.add(circle.center, [[-reach], [reach]]))
    ways = (ends.xy[near] - circle.center for ends in (tails, heads))
    a, b = (way[:, 0] + 1j * way[:, 1] for way in ways)
    between = ((a.conj() * (b - a)).real < 0) & ((b.conj() * (a - b)).real < 0)
    gaps = np.minimum(np.abs(a), np.abs(b))
    gaps[between] = np.abs((a.conj() * (b - a)).imag[between]) / np.abs(b - a)[between]
    doubt = DOUBT * (np.abs(circle.center).max() + np.abs(a) + np.abs(b))
    yield from near[gaps < circle.radius - doubt].tolist()
    (x, y), radius = map(exact, circle.center), exact(circle.radius)
    for index in near[np.abs(gaps - circle.radius) <= doubt].tolist():
        (ax, ay), (bx, by) = tails[index], heads[index]
        dx, dy = bx - ax, by - ay
        foot = Fraction((x - ax) * dx + (y - ay) * dy, dx * dx + dy * dy or 1)
        along = min(max(foot, Fraction(0)), Fraction(1))
        if (ax + along * dx - x) ** 2 + (ay + along * dy - y) ** 2 < radius**2:
            yield index


def _near(tails: Floats, heads: Floats, low: Floats, high: Floats) -> Indices:
    """The segments whose boxes meet this one."""
    (x0, y0), (x1, y1) = np.minimum(tails, heads).T, np.maximum(tails, heads).T
    return np.flatnonzero((x1 >= low[0]) & (x0 <= high[0]) & (y1 >= low[1]) & (y0 <= high[1]))


def _meets_box(box: Box, tails: Floats, heads: Floats) -> bool:
    near = _near(tails, heads, *np.array(box, dtype=np.float64).reshape(2, 2))
    ends = zip(Points(tails[near]), Points(heads[near]), strict=True)
    return any(_enters(box, tail, head) for tail, head in ends)


def _enters(box: Box, tail: Point, head: Point) -> bool:
    """Whether any of a segment is left, once it is cut to the open box in x and then in y."""
    first, last = Fraction(0), Fraction(1)
    for low, high, start, end in zip(box[:2], box[2:], tail, head, strict=True):
        if start != end:
            enter, leave = sorted(Fraction(side - start, end - start) for side in (low, high))
            first, last = max(first, enter), min(last, leave)
        elif not low < start < high:
            return False
    return first < last


def _meets_on_ground(circle: Circle, tails: Floats, heads: Floats) -> bool:
    """Halve the walls that may come inside, until one does or all are short. A pole is no wall."""
    kept = (np.abs(tails[:, 1]) < 90) | (np.abs(heads[:, 1]) < 90)
    while kept.any():
        tails, heads = tails[kept], heads[kept]
        middles = (tails + heads) / 2
        gaps = on_ground(circle.center, middles) - circle.radius
        if gaps.min() < 0:
            return True
        reach = 1.01 * EQUATOR * np.radians(np.hypot(*(heads - middles).T))
        kept = np.tile((gaps < reach) & (reach > 1e-3 * circle.radius), 2)
        tails, heads = np.concatenate([tails, middles]), np.concatenate([middles, heads])
    return False
