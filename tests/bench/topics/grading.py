"""Grading a class, from its export to the reports."""

from bench.benchmark import Benchmark, Side
from bench.commands import run_python

PEERS = []
STUDENTS = 100

PROGRAM = """
def slid(cells):
    left, top = min(x for x, y in cells), min(y for x, y in cells)
    return tuple(sorted((x - left, y - top) for x, y in cells))

def least(cells):
    images = []
    for turn in range(4):
        cells = [(-y, x) for x, y in cells]
        images += [slid(cells), slid([(-x, y) for x, y in cells])]
    return min(images)

def polyominoes(n):
    if n == 1:
        return [((0, 0),)]
    return list({
        least([*shape, (x + dx, y + dy)])
        for shape in polyominoes(n - 1)
        for x, y in shape
        for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]
        if (x + dx, y + dy) not in shape
    })
"""
NO_MIRRORS = PROGRAM.replace(", slid([(-x, y) for x, y in cells])", "")
NO_BASE_CASE = PROGRAM.replace("n == 1", "False")
ENDLESS = PROGRAM.replace("if n == 1:", "while True: pass\n    if n == 1:")
MIX = [PROGRAM, NO_MIRRORS, NO_BASE_CASE, ENDLESS, *[PROGRAM] * 12, *[NO_MIRRORS] * 4]


def our_grading(clock, students, *options):
    import json
    import zipfile
    from itertools import cycle, islice
    from pathlib import Path
    from tempfile import TemporaryDirectory

    for count in (2, students):
        programs = list(islice(cycle(MIX), count))
        with TemporaryDirectory() as scratch:
            path, marks = Path(scratch, "class.zip"), Path(scratch, "marks")
            with zipfile.ZipFile(path, "w") as export:
                for n, program in enumerate(programs, 1000):
                    export.writestr(f"student{n}_{n}_{n}_polyominoes.py", program)
            grade = ["grade", "polyominoes", path, "--json", "-o", marks, *options]
            printed = run_python(clock, "-m", "fourfold", *grade, check=False)
            assert len(list((marks / "reports").iterdir())) == count
    perfect = [entry["score"] == 100 for entry in json.loads(printed)["submissions"]]
    assert perfect == [program == PROGRAM for program in programs]
    return f"{sum(perfect)} right"


BENCHMARKS = [
    Benchmark(f"Grade a class of {STUDENTS}", Side(our_grading, STUDENTS), runs=1),
    Benchmark(
        f"Grade a class of {len(MIX)}",
        Side(our_grading, len(MIX)),
        "one at a time",
        Side(our_grading, len(MIX), "--jobs", "1"),
        runs=1,
    ),
]
