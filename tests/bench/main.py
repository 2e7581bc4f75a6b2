"""Run the benchmarks, and print a table for each topic."""

import argparse
import sys
import traceback
from importlib import import_module
from pkgutil import iter_modules

from bench import topics
from bench.benchmark import Benchmark, UnavailableError
from bench.page import SITE
from bench.publishing import publish
from bench.running import Runner
from bench.table import Row, markdown, measured_row, unmeasured_row
from web.build.site import build_site
from web.build.tools import BuildError, say

TOPICS = {
    module.name: import_module(f"{topics.__name__}.{module.name}")
    for module in iter_modules(topics.__path__)
}
FAILED = "failed"


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench", description=__doc__)
    parser.add_argument(
        "words", nargs="*", help=f"a topic ({', '.join(TOPICS)}), or part of a benchmark's name"
    )
    parser.add_argument("--write", action="store_true", help="update docs/performance.md")
    options = parser.parse_args()
    words = options.words or list(TOPICS)
    for word in words:
        if not any(_chosen(topic, [word]) for topic in TOPICS):
            parser.error(f"no topic or benchmark matches {word!r}")
        if options.write and word not in TOPICS:
            parser.error(f"--write replaces whole tables, and {word!r} is not a topic")
    try:
        build_site(SITE)
    except BuildError as error:
        sys.exit(str(error))
    sound = [_run(topic, _chosen(topic, words), options.write) for topic in TOPICS]
    sys.exit(0 if all(sound) else 1)


def _chosen(topic: str, words: list[str]) -> list[Benchmark]:
    parts = [word.lower() for word in words if word not in TOPICS]
    return [
        benchmark
        for benchmark in TOPICS[topic].BENCHMARKS
        if topic in words or any(part in benchmark.work.lower() for part in parts)
    ]


def _run(topic: str, benchmarks: list[Benchmark], write: bool) -> bool:
    """Print a topic's table, and say whether every side ran to a right answer."""
    if not benchmarks:
        return True
    runner = Runner()
    rows = [_row(runner, benchmark) for benchmark in benchmarks]
    print(f"\n{markdown(rows, aligned=True)}\n", flush=True)
    sound = not any(FAILED in row for row in rows)
    if write and sound:
        publish(topic, markdown(rows), TOPICS[topic].PEERS)
    return sound


def _row(runner: Runner, benchmark: Benchmark) -> Row:
    say(f"Measuring: {benchmark.work}")
    try:
        return measured_row(benchmark, *runner.measure(benchmark))
    except UnavailableError as error:
        return unmeasured_row(benchmark, f"skipped: {error}")
    except Exception:
        traceback.print_exc()
        return unmeasured_row(benchmark, FAILED)
