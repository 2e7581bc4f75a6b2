"""Every method on the same scene, to compare the steps that they need."""

import time
from collections.abc import Sequence

from fourfold.core import Step
from fourfold.core.lesson import END, Lesson
from fourfold.core.limits import RACE_STEPS


class Runner:
    """A method that only counts its steps, as the player numbers them."""

    def __init__(self, lesson: Lesson) -> None:
        self.method, self.steps, self.state = lesson.method, 0, "running"
        self._solver = lesson.steps()

    def run(self, seconds: float) -> None:
        """Go on for about so long."""
        deadline = time.perf_counter() + seconds
        for event in self._solver:
            if isinstance(event, Step):
                self.steps += 1
                if event.kind == END or self.steps == RACE_STEPS:
                    self.state = event.data[0].status if event.kind == END else "stopped"
                    self._solver.close()
            if time.perf_counter() >= deadline:
                return


def run_together(runners: Sequence[Runner], seconds: float) -> None:
    """Share some time among those that are still running."""
    running = [runner for runner in runners if runner.state == "running"]
    for runner in running:
        runner.run(seconds / len(running))
