"""The largest empty rectangle, against brute force."""

from fractions import Fraction
from itertools import combinations, islice, pairwise
from random import Random

import numpy as np
import pytest

from fourfold.core import finish
from fourfold.geometry.points import Points, as_points
from fourfold.geometry.rectangle import Rectangle, as_window
from fourfold.squares.check import points_inside
from fourfold.squares.solve.rectangles import bounding, families, staircases
from fourfold.squares.solve.rectangles.bounding import search_rectangle

TINY = Fraction(1, 10**30)


def brute_force(points, window, rim=0):
    """The best gap in any strip between two x values."""
    x0, y0, x1, y1 = window.bounds
    inside = [(x, y) for x, y in points if x0 < x < x1 and y0 < y < y1]
    boxes = [
        Rectangle(left, bottom, right - left, top - bottom)
        for left, right in combinations(sorted({x0, x1, *(x for x, _ in inside)}), 2)
        for bottom, top in pairwise(sorted({y0, y1, *(y for x, y in inside if left < x < right)}))
    ]
    boxes.insert(0, Rectangle(x0, y0, window.width, rim))  # the answer if none has any area
    return min(boxes, key=lambda b: (-(b.width - rim) * (b.height - rim), b.y, b.x, -b.width))


def largest(points, window, rim=0):
    return finish(search_rectangle(as_points(points), window, rim))


def two_diagonals(count):
    return [p for i in range(count) for p in ((i, count - i), (count + i, 2 * count - i))]


def scatter(rng):
    """Whole points in, on and around a window, and its bounds. Small ones are full of ties."""
    width, height = (rng.choice([1, 2, 3, 6, 12, 40]) for _ in range(2))
    count = rng.randrange(40)
    points = [(rng.randint(-1, width + 1), rng.randint(-1, height + 1)) for _ in range(count)]
    return points, (0, 0, width, height)


SPELLINGS = {
    "whole": lambda value, rng: value,
    "tenths": lambda value, rng: Fraction(value + 1, 10),
    "survey": lambda value, rng: 5_181_700 + Fraction(value, 100),
    "areas past 2^63": lambda value, rng: value * 10**14 + rng.randrange(3),
    "far origin": lambda value, rng: value - 10**14,
    "one float for all": lambda value, rng: value + 10**40,
    "equal floats that differ": lambda value, rng: value + rng.randint(-1, 1) * TINY,
    "neighboring floats": lambda value, rng: Fraction(repr(value * 0.1 + rng.randrange(3) * 2e-16)),
    "tiny": lambda value, rng: Fraction(value, 10**100),
    "huge": lambda value, rng: value * 10**97 + rng.randrange(2),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_agrees_with_brute_force(spelling):
    rng, spell = Random(spelling), SPELLINGS[spelling]
    for _ in range(40):
        points, bounds = scatter(rng)
        points = [(spell(x, rng), spell(y, rng)) for x, y in points]
        window = as_window([spell(bound, rng) for bound in bounds])
        assert largest(points, window) == brute_force(points, window)


@pytest.mark.parametrize("origin", [0, 10**30])
def test_a_rim_counts_pixels(origin):
    rng = Random(1)
    for _ in range(150):
        points, bounds = scatter(rng)
        points = [(x + origin, y + origin) for x, y in points]
        window = as_window([bound + origin for bound in bounds])
        assert largest(points, window, rim=1) == brute_force(points, window, rim=1)


@pytest.mark.parametrize("spelling", ["whole", "equal floats that differ", "areas past 2^63"])
def test_facing_staircases_agree_with_brute_force(spelling, monkeypatch):
    monkeypatch.setattr(staircases, "LEAST_LEVEL", 1)
    monkeypatch.setattr(staircases, "PAIRS_PER_COLUMN", 1)
    rng, spell = Random(spelling), SPELLINGS[spelling]
    for _ in range(20):
        half, noise, flipped = rng.randint(4, 18), rng.randrange(4), rng.random() < 0.5
        points = [(x, y + rng.randint(-noise, noise)) for x, y in two_diagonals(half)]
        points += [(rng.randrange(2 * half), rng.randrange(2 * half)) for _ in range(noise // 2)]
        points = [(spell(x, rng), spell(2 * half - y if flipped else y, rng)) for x, y in points]
        window = as_window([spell(bound, rng) for bound in (0, 0, 2 * half, 2 * half)])
        rim = rng.randrange(2) if spelling == "whole" else 0
        assert largest(points, window, rim) == brute_force(points, window, rim)


def test_small_batches_change_nothing(monkeypatch):
    monkeypatch.setattr(bounding, "BATCH", 3)
    monkeypatch.setattr(bounding, "EXACT_BATCH", 2)
    monkeypatch.setattr(families, "PIECES", 4)
    rng = Random(2)
    for _ in range(60):
        points, bounds = scatter(rng)
        assert largest(points, as_window(bounds)) == brute_force(points, as_window(bounds))


@pytest.mark.parametrize(
    "points",
    [
        [],
        [(3 * i, 4 * j) for i in range(11) for j in range(9)],
        [(7, j) for j in range(30)],
        [(i, 15) for i in range(30)],
        [(i, i) for i in range(30)],
        [(i, 11 * i % 30) for i in range(30)],
        [(15 + i * TINY, 15 + i * i % 7 * TINY) for i in range(-9, 9)],
        two_diagonals(15),
    ],
)
def test_patterns(points):
    window = Rectangle(0, 0, 30, 30)
    assert largest(points, window) == brute_force(points, window)


def test_progress_only_improves_and_its_best_is_empty():
    points = as_points(two_diagonals(1000))
    events = list(search_rectangle(points, Rectangle(0, 0, 2000, 2000)))
    done = [event.done for event in events]
    assert done == sorted(done)
    assert done[-1] == pytest.approx(1)
    bests = list(dict.fromkeys(event.best for event in events if event.best))
    areas = [best.width * best.height for best in bests]
    assert areas == sorted(areas)
    assert not any(points_inside(points, *best.bounds) for best in bests)


def test_two_diagonals_give_a_best_early():
    search = search_rectangle(as_points(two_diagonals(50_000)), Rectangle(0, 0, 10**5, 10**5))
    *_, event = islice(search, 50)
    assert event.best.width * event.best.height > 0.99 * 50_000**2


def test_only_finalists_are_made_exact():
    asked = set()

    class Watched(dict):
        def __getitem__(self, index):
            asked.add(index)
            return super().__getitem__(index)

    rng = Random(3)
    pairs = [(rng.randrange(10**25), rng.randrange(10**25)) for _ in range(5000)]
    points = Points(np.array(pairs, dtype=np.float64), Watched(enumerate(pairs)))
    best = finish(search_rectangle(points, Rectangle(0, 0, 10**25, 10**25)))
    assert len(asked) < 200
    assert not points_inside(points, *best.bounds)
