"""The fast searches, against brute force and against the bands with nothing sifted out."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest

from fourfold.core import finish
from fourfold.geometry.numbers import exact, scaled, unscaled
from fourfold.geometry.points import Points, as_points
from fourfold.geometry.rectangle import Rectangle, as_window
from fourfold.squares.solve import shading, sieve, sketch
from fourfold.squares.solve.bands import first_corner, room
from fourfold.squares.solve.fast import search_fit, search_largest, search_room
from fourfold.squares.solve.field import make_field

KINDS = ["uniform", "lattice", "jittered", "clusters", "lines", "hole"]


@pytest.fixture(autouse=True)
def _small_inputs_take_every_path(monkeypatch):
    monkeypatch.setattr(sieve, "STRIP_POINTS", 16)
    monkeypatch.setattr(sketch, "FEW_POINTS", 4)


def pairs(draw, count):
    """Drawn by the standard library, since the page's numpy has no random numbers."""
    return np.array([draw() for _ in range(2 * count)]).reshape(-1, 2)


def scatter(kind, seed):
    """Points in and just around the unit square."""
    rng = Random(seed)
    count = rng.choice([0, 9, 60, 300, 700])
    xy = pairs(rng.random, count) * 1.06 - 0.03
    if kind in ("lattice", "jittered"):
        ticks = [np.linspace(0, 1, rng.randrange(2, 20)) for _ in "xy"]
        xy = np.stack(np.meshgrid(*ticks), axis=-1).reshape(-1, 2)
        if kind == "jittered":
            xy += pairs(rng.gauss, len(xy)) * rng.choice([1e-13, 1e-11, 1e-3])
        return xy[pairs(rng.random, len(xy))[:, 0] > rng.choice([0, 0.02])]
    if kind == "clusters":
        centers = pairs(rng.random, 12)[np.arange(count) % 12]
        return centers + pairs(rng.gauss, count) * rng.choice([1e-12, 1e-3, 0.02])
    if kind == "lines":
        upright = rng.choices([rng.random() for _ in range(3)], k=count)
        xy[:, seed % 2] = upright if seed % 3 else xy[:, 1 - seed % 2]
    return xy[abs(xy - pairs(rng.random, 1)).max(axis=1) > 0.15] if kind == "hole" else xy


def whole_case(kind, seed):
    rng = Random(seed)
    size = rng.choice([(150, 150), (40, 200), (230, 31), (25, 25), (3, 300)])
    return np.rint(scatter(kind, seed) * size).astype(np.int64), size


def corners_that_fit(xy, size, width, height):
    """A flag for each whole corner, by y and then x."""
    fits = np.ones((max(size[1] - height + 1, 0), max(size[0] - width + 1, 0)), dtype=bool)
    for x, y in xy.tolist():
        fits[max(y - height + 1, 0) : max(y, 0), max(x - width + 1, 0) : max(x, 0)] = False
    return fits


def first_that_fits(xy, size, width, height):
    corners = np.argwhere(corners_that_fit(xy, size, width, height))[:1].tolist()
    return next((Rectangle(x, y, width, height) for y, x in corners), None)


def unsifted_fit(points, window, width, height):
    field = make_field(points, window, width, height)
    size = scaled(width, field.places), scaled(height, field.places)
    corner = first_corner(*room(field, *size))
    return corner and field.rectangle(corner, *size)


def covered(boxes, x, y):
    x0, y0, x1, y1 = boxes.T
    return ((x0 <= x) & (x <= x1) & (y0 <= y) & (y <= y1)).any()


@pytest.mark.parametrize("kind", KINDS)
def test_whole_numbers_agree_with_brute_force(kind):
    for seed in range(30):
        xy, size = whole_case(kind, seed)
        points, window, rng = as_points(xy), Rectangle(0, 0, *size), Random(seed)
        largest = finish(search_largest(points, window))
        side = largest.width
        assert largest == first_that_fits(xy, size, side, side), seed
        assert first_that_fits(xy, size, side + 1, side + 1) is None, seed
        for _ in range(4):
            shape = rng.randint(1, 2 * side), rng.randint(1, 2 * side)
            found = finish(search_fit(points, window, *shape))
            assert found == first_that_fits(xy, size, *shape), (seed, shape)


@pytest.mark.parametrize("kind", KINDS)
def test_the_boxes_are_all_the_room_and_no_more(kind):
    for seed in range(30):
        xy, size = whole_case(kind, seed)
        points, window, rng = as_points(xy), Rectangle(0, 0, *size), Random(seed)
        side = finish(search_largest(points, window)).width
        for shape in [(side, side), (rng.randint(1, side + 2), rng.randint(1, side + 2))]:
            # Doubling shows the corners between whole ones too.
            expected = corners_that_fit(2 * xy, 2 * np.array(size), 2 * shape[0], 2 * shape[1])
            shaded = np.zeros_like(expected)
            for x0, y0, x1, y1 in (2 * finish(search_room(points, window, *shape))).astype(int):
                shaded[y0 : y1 + 1, x0 : x1 + 1] = True
            assert np.array_equal(shaded, expected), (seed, shape)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("origin", "extent"), [(0, 1), (5181700.25, 30), (-1e15, 4096)])
@pytest.mark.slow
def test_floats_are_exact_to_the_last_digit(kind, origin, extent):
    for seed in range(10):
        points = Points(scatter(kind, seed) * extent + origin)
        window = as_window((origin, origin, origin + extent, origin + extent))
        largest = finish(search_largest(points, window))
        side, hair = largest.width, unscaled(1, 40)
        assert largest == unsifted_fit(points, window, side, side), seed
        assert unsifted_fit(points, window, side + hair, side + hair) is None, seed
        half = side * exact(0.5)
        for shape in [(side, side), (side + hair, side), (half, 2 * side), (hair, half)]:
            found = finish(search_fit(points, window, *shape))
            assert found == unsifted_fit(points, window, *shape), (seed, shape)
        room = finish(search_room(points, window, side, side))
        assert covered(room, float(largest.x), float(largest.y)), seed


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shift", [0, 10**13, -(10**30)])
def test_digits_past_a_float_count(kind, shift):
    for seed in range(5):
        xy, size = whole_case(kind, seed)
        rng, hair = Random(seed), Fraction(1, 10**22)
        points = as_points(
            [[v + shift + rng.randint(-2, 2) * hair for v in p] for p in xy.tolist()]
        )
        window = Rectangle(shift, shift, *size)
        largest = finish(search_largest(points, window))
        side = largest.width
        assert largest == unsifted_fit(points, window, side, side), seed
        assert largest == finish(search_fit(points, window, side, side)), seed
        assert unsifted_fit(points, window, side + hair, side + hair) is None, seed


def test_few_random_points_survive_the_sieve():
    points = Points(pairs(Random(1).random, 50_000))
    buckets = sieve.make_buckets(sketch.make_sketch(points, Rectangle(0, 0, 1, 1)).field)
    fits, too_large = sieve.side_bounds(buckets)
    assert len(sieve.sift(buckets, fits, fits, too_large - fits).field.x) < 5000


def test_plentiful_room_becomes_a_picture_of_its_centers(monkeypatch):
    monkeypatch.setattr(shading, "MOST_BOXES", 100)
    xy = (pairs(Random(1).random, 3000) * 1020).astype(np.int64)
    boxes = finish(search_room(as_points(xy), Rectangle(0, 0, 1020, 1020), 20, 20))
    shaded = np.zeros((500, 500), dtype=bool)
    for x0, y0, x1, y1 in (boxes / 2).astype(int):
        shaded[y0:y1, x0:x1] = True
    assert np.array_equal(shaded, corners_that_fit(xy, (1020, 1020), 20, 20)[1::2, 1::2])


def test_a_picture_keeps_room_that_has_no_area(monkeypatch):
    monkeypatch.setattr(shading, "MOST_BOXES", 10)
    points = as_points([(x, y) for x in range(0, 200, 7) for y in range(0, 200, 7)])
    boxes = finish(search_room(points, Rectangle(0, 0, 196, 196), 7, 7))
    assert all(covered(boxes, x, y) for x in range(0, 190, 7) for y in (3, 70, 100))
    assert not covered(boxes, 10, 10)


def test_a_tiny_square_in_a_huge_window_has_room_everywhere():
    boxes = finish(search_room(as_points([(1, 1)]), Rectangle(0, 0, 10**40, 10**40), 2, 2))
    assert covered(boxes, 3e39, 7e39)
