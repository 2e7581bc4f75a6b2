"""Finding empty squares, among 3,000 points and among a million."""

import json
from math import isclose, isqrt
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bench.benchmark import Benchmark, Side, faster, under_megabytes, within
from bench.commands import run_python

PEERS = []
WARM_UP = 100
MILLION = 1_000_000
NUMBERS = "random floats", "whole numbers"
FILES = {kind: (kind, "") for kind in NUMBERS} | {"floats in %.18e": ("random floats", ".18e")}


def scattered(kind, count, extent=MILLION):
    rng = np.random.default_rng(1)
    if kind == "random floats":
        return rng.random((count, 2)) * extent
    if kind == "whole numbers":
        return rng.integers(1, extent + 1, (count, 2))
    if kind == "lattice points":
        side = isqrt(count)
        return 7 * rng.permutation(np.stack(np.divmod(np.arange(side * side), side), axis=1))
    assert kind == "clustered floats"
    return (
        rng.random((30, 2))[rng.integers(0, 30, count)] + rng.normal(0, 0.01, (count, 2))
    ) * extent


def not_found(clock, kind, method):
    """The least whole side that does not fit."""
    from fourfold import find_empty_square

    for size in (WARM_UP, 3000):
        xy, window = scattered(kind, size, 500), (0, 0, 500, 500)
        k = int(find_empty_square(xy, window=window).answer.width) + 1
        with clock:
            outcome = find_empty_square(xy, k, window=window, method=method)
    assert outcome.status == "impossible"
    return f"k = {k}"


def largest(clock, kind, count):
    from fourfold import find_empty_square, is_empty

    for size in (WARM_UP, count):
        xy = scattered(kind, size)
        with clock:
            square = find_empty_square(xy).answer
    assert is_empty(xy, square.bounds[:2], square.bounds[2:])
    assert not find_empty_square(xy, float(square.width) * (1 + 1e-9))


def one_sort(clock, kind):
    for size in (WARM_UP, MILLION):
        x = scattered(kind, size)[:, 0].copy()
        with clock:
            np.argsort(x)


def run_on_file(clock, xy, style, *arguments):
    """What Python prints, given these arguments and the name of a file of the points."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "points.txt")
        for points in (xy[:WARM_UP], xy):
            path.write_text("".join(f"{x:{style}} {y:{style}}\n" for x, y in points.tolist()))
            printed = run_python(clock, *arguments, path)
    return printed


def our_process(clock, kind, style):
    from fourfold import find_empty_square

    xy = scattered(kind, MILLION)
    answer = json.loads(run_on_file(clock, xy, style, "-m", "fourfold", "square", "--json"))
    assert answer["points"] == MILLION
    assert isclose(float(answer["width"]), find_empty_square(xy).answer.width, rel_tol=1e-12)


def loadtxt_process(clock, kind, style):
    script = "import sys, numpy; print(len(numpy.loadtxt(sys.argv[1])))"
    assert int(run_on_file(clock, scattered(kind, MILLION), style, "-c", script)) == MILLION


BENCHMARKS = [
    *(
        Benchmark(
            f"No square among 3,000 {kind}",
            Side(not_found, kind, "fast"),
            "flush pairs",
            Side(not_found, kind, "flush"),
            [faster(200)],
        )
        for kind in NUMBERS
    ),
    *(
        Benchmark(
            f"Largest square among 1,000,000 {kind}",
            Side(largest, kind, MILLION),
            "numpy.argsort of x",
            Side(one_sort, kind),
            [within(8), under_megabytes(500)],
        )
        for kind in NUMBERS
    ),
    *(
        Benchmark(
            f"Largest square from a file of 1,000,000 {name}",
            Side(our_process, kind, style),
            "numpy.loadtxt",
            Side(loadtxt_process, kind, style),
            [within(4)],
        )
        for name, (kind, style) in FILES.items()
    ),
    *(
        Benchmark(
            f"Largest square among 1,000,000 {kind}",
            Side(largest, kind, MILLION),
            "100,000",
            Side(largest, kind, 100_000),
            [within(15)],
        )
        for kind in (*NUMBERS, "lattice points", "clustered floats")
    ),
]
