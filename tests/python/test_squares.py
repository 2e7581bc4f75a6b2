from decimal import Decimal
from fractions import Fraction
from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest

from fourfold import (
    InputError,
    Rectangle,
    find_empty_rectangle,
    find_empty_square,
    generate_points,
    is_empty,
)
from fourfold.squares import classic
from fourfold.squares.generate import PATTERNS

METHODS = ["fast", "flush"]


def first_by_brute_force(points, k, width, height):
    for top in range(height - k + 1):
        for left in range(width - k + 1):
            if not any(left < x < left + k and top < y < top + k for x, y in points):
                return Rectangle(left, top, k, k)
    return None


def random_case(seed):
    rng = Random(seed)
    width, height = rng.randint(1, 18), rng.randint(1, 18)
    count = rng.choice([0, 1, 4, 12, 40, 150])
    points = [(rng.randint(-1, width + 1), rng.randint(-1, height + 1)) for _ in range(count)]
    return points, width, height


def test_the_textbook_solution_agrees_with_the_fast_one():
    found = []
    for seed in range(200):
        points, side, k = random_case(seed)
        outcome = find_empty_square(points, k, window=(0, 0, side, side))
        found.append(classic.find_square(points, k, side))
        assert found[-1] == (outcome.answer.bounds[:2] if outcome else None)
    assert None in found
    assert len(set(found)) > 8


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_the_first_square_in_reading_order(method):
    for seed in range(150):
        points, width, height = random_case(seed)
        largest = None
        for k in range(1, min(width, height) + 2):
            expected = first_by_brute_force(points, k, width, height)
            outcome = find_empty_square(points, k, window=(0, 0, width, height), method=method)
            assert (outcome.answer if outcome else None) == expected, (seed, k)
            largest = expected or largest
        outcome = find_empty_square(points, window=(0, 0, width, height), method=method)
        assert outcome.answer == largest, seed


@pytest.mark.parametrize("method", METHODS)
def test_pixels_give_the_first_block_of_unset_pixels(method):
    for seed in range(60):
        points, width, height = random_case(seed)
        for k in (1, 2, 4):
            blocks = (
                Rectangle(x, y, k, k)
                for y in range(height - k + 2)
                for x in range(width - k + 2)
                if not any(x <= a < x + k and y <= b < y + k for a, b in points)
            )
            window = (0, 0, width, height)
            outcome = find_empty_square(points, k, window=window, pixels=True, method=method)
            assert (outcome.answer if outcome else None) == next(blocks, None), (seed, k)


def test_a_full_screen_of_pixels_has_no_largest_block():
    points = [(x, y) for x in (1, 2) for y in (1, 2)]
    assert find_empty_square(points, window=(1, 1, 2, 2), pixels=True).status == "impossible"


@pytest.mark.parametrize("unit", [Fraction(1, 10), Fraction(1, 10**25), 10**17 + 1])
@pytest.mark.parametrize("shift", [0, Fraction(51817003, 10), -(10**30)])
def test_the_answer_scales_and_slides_with_the_points(unit, shift):
    for seed in range(12):
        points, width, height = random_case(seed)
        plain = find_empty_square(points, window=(0, 0, width, height)).answer
        moved = [(x * unit + shift, y * unit + shift) for x, y in points]
        window = (shift, shift, width * unit + shift, height * unit + shift)
        found = find_empty_square(moved, window=window).answer
        assert found.bounds == tuple(bound * unit + shift for bound in plain.bounds)


@pytest.mark.parametrize("spell", [float, str, Decimal, np.float32])
def test_decimals_mean_what_was_typed(spell):
    points = [(spell("0.1"), spell("0.2")), (spell("0.3"), spell("0.2"))]
    found = find_empty_square(points, spell("0.2"), window=(0, 0.1, 0.4, 0.3)).answer
    assert found.x == Fraction(1, 10)


def test_a_tiny_square_in_a_huge_window_is_quick():
    assert find_empty_square([(1, 1)], 2, window=(0, 0, 10**40, 10**40)).answer.x == 1


def test_the_window_defaults_to_the_bounding_box_past_500():
    assert find_empty_square([(100, 100), (900, 700)]).answer == Rectangle(100, 100, 600, 600)


def test_a_time_limit_stops_the_classic_method():
    points = generate_points(3000, seed=1)
    assert find_empty_square(points, 60, method="flush", time_limit=1e-9).status == "stopped"


def test_is_empty_lets_points_touch_the_edge():
    assert is_empty([(0, 3), (5, 5), (2, 0)], (0, 0), (5, 9))
    assert not is_empty([(2, 3)], (5, 0), (0, 9))
    assert not is_empty([("0.10000000000000000001", 1)], (0.1, 0), (1, 2))


def test_generated_points_fill_their_range():
    points = generate_points(500, 3, 6, seed=4)
    assert len(points) == 500
    assert set(points) == {(x, y) for x in range(3, 7) for y in range(3, 7)}
    assert points != generate_points(500, 3, 6, seed=5)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"k": 0}, "k must be above 0"),
        ({"k": "wide"}, "k must be a finite number"),
        ({"points": [(1, 2), (3,)]}, "point 1 must be a pair"),
        ({"points": [(1, float("nan"))]}, "y of point 0"),
        ({"points": [(1.5, 2)], "pixels": True}, "point 0 is 1.5 2"),
        ({"window": (0, 5, 10, 5)}, "window 0 5 10 5 has no area"),
        ({"method": "magic"}, "one of fast, flush"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        find_empty_square(**{"points": [(1, 2)], **arguments})


def test_not_found_gives_the_largest_square_that_fits():
    outcome = find_empty_square([(4, 5)], 7, window=(0, 0, 10, 10))
    assert outcome.witness == Rectangle(4, 0, 6, 6)
    assert outcome.reason.endswith("The largest empty square is 6 × 6, at (4, 0).")


@pytest.mark.parametrize("pixels", [False, True])
def test_rectangles_agree_with_brute_force(pixels):
    for seed in range(40):
        points, width, height = random_case(seed)
        empty = [
            (x1 - x0 - pixels, y1 - y0 - pixels)
            for x0, x1 in combinations(range(-pixels, width + 1 + pixels), 2)
            for column in [[y for x, y in points if x0 < x < x1]]
            for y0, y1 in pairwise(sorted({-pixels, height + pixels, *column}))
            if -pixels <= y0 and y1 <= height + pixels
        ]
        options = {"window": (0, 0, width, height), "pixels": pixels}
        largest = find_empty_rectangle(points, **options)
        area = largest.answer.width * largest.answer.height if largest else 0
        assert area == max(w * h for w, h in empty), seed
        fits = any(w >= 5 and h >= 2 for w, h in empty)
        assert bool(find_empty_rectangle(points, 5, 2, **options)) == fits, seed


def test_each_pattern_has_its_own_spacing():
    def nearest(pattern):
        xy = np.array(generate_points(400, 0, 9999, seed=1, pattern=pattern), dtype=np.int64)
        assert xy.shape == (400, 2)
        assert 0 <= xy.min() <= xy.max() <= 9999
        return np.sort(np.hypot(*(xy[:, None] - xy).T), axis=1)[:, 1]

    assert nearest("clustered").mean() < 0.8 * nearest("uniform").mean()
    assert nearest("uniform").min() < 100
    assert min(nearest("lattice").min(), nearest("blue-noise").min()) > 240
    assert all(generate_points(0, pattern=pattern) == [] for pattern in PATTERNS)
