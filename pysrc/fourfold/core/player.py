"""Moving to any step of a run, in bounded memory.

A solver only goes forward. The player keeps the latest steps, so that it can undo them and do
them again. To go back further it starts the solver over, which gives the same steps every time.
"""

import time
from collections import Counter, deque
from collections.abc import Container
from itertools import islice
from typing import Literal

from fourfold.core import Progress, Search, Step
from fourfold.core.lesson import END, START, Lesson
from fourfold.core.limits import RACE_STEPS
from fourfold.core.wire import Status

WINDOW = 20_000  # steps that can be undone
RECENT = 14  # steps that a picture may show
LOOK_AHEAD = 2_000  # steps
PATIENCE = 400  # turns without a step that looking ahead will sit through
STEPS_PER_TURN = 32


class Player:
    """A lesson, paused after `position` steps. Any move may be cancelled where it yields."""

    def __init__(self, lesson: Lesson, window: int = WINDOW) -> None:
        self.lesson, self.window = lesson, window
        self.total: int | None = None  # until the end has been seen
        self.furthest = 0
        self._start_over()

    @property
    def step(self) -> Step:
        """The step just taken."""
        return self._past[-1]

    @property
    def recent(self) -> list[Step]:
        """The last few steps taken, in order."""
        return list(islice(reversed(self._past), RECENT))[::-1]

    def look_ahead(self) -> Search[None]:
        """Run the solver a little way on, so that a short run's length is known from the start."""
        pauses = 0
        while self.total is None and len(self._ahead) < LOOK_AHEAD and pauses < PATIENCE:
            pauses += not self._fetch()
            yield Progress("Looking ahead")

    def seek(self, goal: int) -> Search[None]:
        """Go to a step, or as near to it as the run allows."""
        goal = max(goal, 0)
        forgotten = self.position + 1 - len(self._past)
        if forgotten and goal < forgotten + RECENT and goal < self.position:
            self._start_over()
        while self.position > goal:
            self._back()
            if self.position % STEPS_PER_TURN == 0:
                yield Progress("Stepping back")
        yield from self.advance(goal)

    def advance(self, goal: int, stops: Container[str] = ()) -> Search[None]:
        """Go forward to a step, or to the first of one of these kinds on the way."""
        while self.position < goal and self.position != self.total:
            if self._ahead or self._fetch():
                if self._forward().kind in stops:
                    return
                if self.position % STEPS_PER_TURN:
                    continue
            yield Progress("Stepping", self.position / goal)

    def _start_over(self) -> None:
        self.lesson.reset()
        self.position = 0
        self.taken = Counter[str]()
        self._solver = self.lesson.steps()
        self._past = deque([Step(START)], maxlen=self.window + RECENT)
        self._ahead = deque[Step]()

    def _fetch(self) -> bool:
        """Give the solver a turn, and say whether it made a step."""
        event = next(self._solver)
        if isinstance(event, Progress):
            return False
        self._ahead.append(event)
        if event.kind == END:
            self.total = self.position + len(self._ahead)
        return True

    def _forward(self) -> Step:
        step = self._ahead.popleft()
        self._past.append(step)
        self.lesson.do(step)
        self.taken[step.kind] += 1
        self.position += 1
        if self.position > self.furthest:
            self.furthest = self.position
        return step

    def _back(self) -> None:
        step = self._past.pop()
        self._ahead.appendleft(step)
        self.lesson.undo(step)
        self.taken[step.kind] -= 1
        self.position -= 1


class Runner:
    """A method in the race. It only counts its steps, as the player numbers them."""

    def __init__(self, lesson: Lesson) -> None:
        self.method, self.steps = lesson.method, 0
        self.state: Literal["running"] | Status = "running"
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
