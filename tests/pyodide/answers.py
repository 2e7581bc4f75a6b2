"""Seeded results that must be the same in CPython and in Pyodide."""

from fourfold.library.maps import color_map, generate_map
from fourfold.polyominoes import generate_polyominoes
from fourfold.service.examples import examples_json
from fourfold.squares import find_empty_square, generate_points

SEEDS = range(3)
COLORING_METHODS = ("kempe", "index", "most-neighbors", "left-to-right", "dsatur")


def squares(seed: int) -> list[object]:
    points = generate_points(300, seed=seed)
    # The products of these coordinates overflow numpy's default integer in Pyodide.
    far_apart = generate_points(300, -(10**9), 10**9, seed=seed)
    outcomes = [
        *(find_empty_square(points, k) for k in (None, 20, 55.5, 200)),
        find_empty_square(points, 50, method="flush"),
        find_empty_square(points, pixels=True),
        find_empty_square(far_apart),
    ]
    return [points, *map(repr, outcomes)]


def maps(seed: int) -> list[object]:
    large, small = generate_map(1000, 300, seed=seed), generate_map(100, 15, seed=seed)
    outcomes = [
        color_map(large, seed=seed),
        *(color_map(small, method=method, seed=seed) for method in COLORING_METHODS),
    ]
    return [large, *map(repr, outcomes)]


def answers() -> dict[str, object]:
    """Anything that `json` can write."""
    return {
        "squares": [squares(seed) for seed in SEEDS],
        "maps": [maps(seed) for seed in SEEDS],
        "polyominoes": [list(generate_polyominoes(8, k)) for k in ("free", "one-sided", "fixed")],
        "examples": examples_json(),
    }
