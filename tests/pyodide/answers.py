"""Seeded results that must be the same in CPython and in Pyodide."""

from zlib import crc32

from fourfold import find_empty_square, generate_points, generate_polyominoes
from fourfold.core import finish
from fourfold.core.scene import document_of
from fourfold.core.wire import pack
from fourfold.maps.api import color_map, generate_map
from fourfold.problems import PROBLEMS
from fourfold.service.examples import examples_json
from fourfold.service.operations import Operations

PLAYED = {name: problem.scene().played for name, problem in PROBLEMS.items()}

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


def steps() -> dict[str, list[int]]:
    """For each method, checksums of all that the player shows: step by step, then in strides."""
    operations, shown = Operations(), dict[str, list[int]]()
    for scene in (one.example() for one in PROBLEMS.values()):
        finish(operations.load(document_of(scene)))
        for method in PLAYED[scene.type]:
            for step in (*range(100), *range(100, 3000, 97)):
                edit = {"type": "player", "method": method, "to": step}
                finish(operations.edit(scene.type, edit, commit=True))
                text, buffers = pack(finish(operations.answer(scene.type)))
                shown.setdefault(method, []).append(crc32(b"".join([text.encode(), *buffers])))
    return shown


def answers() -> dict[str, object]:
    """Anything that `json` can write."""
    return {
        "squares": [squares(seed) for seed in SEEDS],
        "maps": [maps(seed) for seed in SEEDS],
        "polyominoes": [list(generate_polyominoes(8, k)) for k in ("free", "one-sided", "fixed")],
        "steps": steps(),
        "examples": examples_json(),
    }
