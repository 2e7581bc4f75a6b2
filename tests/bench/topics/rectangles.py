"""The largest empty rectangle, against CGAL's `Largest_empty_iso_rectangle_2`."""

import shutil
import subprocess
from pathlib import Path

import numpy as np

from bench.benchmark import Benchmark, Side, UnavailableError, within
from web.build.cache import cached

PEERS = []
COUNT = 100_000
WARM_UP = 200
WIDTH = 1_000_000
WINDOW = (0, 0, WIDTH, WIDTH)
DRIVER = Path(__file__).with_suffix(".cpp")
FLAGS = "-O2 -DNDEBUG -std=c++17"


def uniform_floats(count):
    return np.random.default_rng(1).random((count, 2)) * WIDTH


def whole_numbers(count):
    return np.floor(uniform_floats(count))


def clusters(count):
    """Twenty bell curves, each with a deviation of a fiftieth of the window."""
    rng = np.random.default_rng(1)
    centers = rng.uniform(0.15 * WIDTH, 0.85 * WIDTH, (20, 2))
    return rng.normal(centers[rng.integers(20, size=count)], WIDTH / 50)


def lattice(count):
    side = int(np.ceil(count**0.5))
    return (np.stack(np.divmod(np.arange(count), side), axis=1) + 1.0) * (WIDTH // (side + 1))


def two_diagonals(count):
    """Any step of the one staircase makes a maximal rectangle with any step of the other."""
    x = np.arange(count) * float(WIDTH // count)
    return np.stack([x, np.where(x < WIDTH / 2, WIDTH / 2, 3 * WIDTH / 2) - x], axis=1)


def check_empty(xy, bounds):
    """The note is the area, so that the table shows whether both sides found the same."""
    low, high = np.array(bounds, dtype=np.float64).reshape(2, 2)
    assert low.min() >= 0
    assert high.max() <= WIDTH
    assert not ((low < xy) & (xy < high)).all(axis=1).any()
    return f"area {np.prod(high - low):,.0f}"


def ours(clock, pattern, count):
    from fourfold import find_empty_rectangle

    for size in (WARM_UP, count):
        xy = pattern(size)
        with clock:
            best = find_empty_rectangle(xy, window=WINDOW).answer
    return check_empty(xy, best.bounds)


def cgal_program():
    compiler = shutil.which("g++") or shutil.which("clang++")
    if not compiler:
        raise UnavailableError("there is no C++ compiler")

    def build(folder):
        probe = [compiler, *FLAGS.split(), "-E", "-x", "c++", "-"]
        if subprocess.run(
            probe, input=b"#include <CGAL/version.h>", capture_output=True
        ).returncode:
            raise UnavailableError("CGAL is not installed")
        subprocess.run([compiler, *FLAGS.split(), DRIVER, "-o", folder / "cgal"], check=True)

    return cached("bench-cgal", build, DRIVER, compiler, FLAGS) / "cgal"


def cgal(clock, pattern, count):
    xy = pattern(count)
    doubles = np.append(WINDOW, xy).tobytes()
    reply = subprocess.run([cgal_program()], input=doubles, capture_output=True, check=True)
    seconds, *bounds = map(float, reply.stdout.split())
    clock.record(seconds, None)
    return check_empty(xy, bounds)


BENCHMARKS = [
    *(
        Benchmark(
            f"Largest rectangle, {count:,} {words}",
            Side(ours, pattern, count),
            "CGAL",
            Side(cgal, pattern, count),
            targets,
        )
        for words, pattern, count, targets in [
            ("uniform floats", uniform_floats, COUNT, [within(2)]),
            ("uniform whole points", whole_numbers, COUNT, [within(2)]),
            ("points in clusters", clusters, COUNT, []),
            ("points of a lattice", lattice, COUNT, []),
            ("points on two diagonals", two_diagonals, 10_000, []),
        ]
    ),
    Benchmark(
        f"Largest rectangle, {COUNT:,} points on two diagonals",
        Side(ours, two_diagonals, COUNT),
        "10,000 points",
        Side(ours, two_diagonals, 10_000),
        [within(15)],
    ),
]
