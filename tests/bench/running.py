"""Running the sides of a benchmark in turn, each time in a fresh process."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from bench.benchmark import Benchmark, Result, Side
from bench.clock import Clock


class Runner:
    """Remembers every trial, so that benchmarks can share a side."""

    def __init__(self) -> None:
        self._trials: dict[tuple, list[Result]] = {}

    def measure(self, benchmark: Benchmark) -> tuple[Result, Result | None]:
        """Our result and the peer's."""
        ours, peer = benchmark.ours, benchmark.peer
        for run in range(benchmark.runs):
            for side in filter(None, (ours, peer)):
                trials = self._trials.setdefault(side.key, [])
                if len(trials) <= run:
                    trials.append(_in_fresh_process(side))
        return self._summary(ours), peer and self._summary(peer)

    def _summary(self, side: Side) -> Result:
        """The trial of median time, with the highest peak of them all."""
        trials = sorted(self._trials[side.key], key=lambda trial: trial.seconds)
        peak = max((trial.megabytes for trial in trials if trial.megabytes), default=None)
        return trials[len(trials) // 2]._replace(megabytes=peak)


def _in_fresh_process(side: Side) -> Result:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_trial, side).result()


def _trial(side: Side) -> Result:
    clock = Clock()
    note = side.work(clock, *side.arguments)
    return Result(clock.seconds, clock.megabytes, note or "")
