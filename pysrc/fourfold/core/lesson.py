"""What a tab must provide for its search to be watched."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, TypeAlias

from fourfold.core import Outcome, Search, Step

Counters: TypeAlias = list[tuple[str, int]]

START, END = "start", "end"
"""Two kinds of step that no solver yields: the one before its first, and the one after its last."""


class Script(NamedTuple):
    """A method in a sentence and in pseudocode, with the line that makes each kind of step."""

    opening: str
    code: Sequence[str]
    lines: Mapping[str, int]


class Lesson(ABC):
    """One method on one scene. It follows the solver's steps, and knows only what they tell it."""

    scripts: ClassVar[Mapping[str, Script]]
    backtracks: ClassVar[tuple[str, ...]]  # the kinds of step that give something up
    method: str

    @abstractmethod
    def search(self) -> Search[Outcome[Any]]:
        """The solver, from its start. Every call gives the same run."""

    @abstractmethod
    def reset(self) -> None:
        """Go back to before the first step."""

    @abstractmethod
    def do(self, step: Step) -> None:
        """Follow a step."""

    @abstractmethod
    def undo(self, step: Step) -> None:
        """Take back the latest step."""

    @abstractmethod
    def tell(self, step: Step) -> str:
        """A solver's step, just taken, as a sentence."""

    @abstractmethod
    def conclude(self, outcome: Outcome[Any]) -> str:
        """The solver's outcome as a sentence."""

    @abstractmethod
    def picture(self, recent: Sequence[Step]) -> Mapping[str, object]:
        """All that is to be drawn after these steps, of which there is at least one."""

    @abstractmethod
    def counters(self, taken: Mapping[str, int]) -> Counters:
        """What to count, given how many steps of each kind have been taken."""

    @property
    def script(self) -> Script:
        """The words for this lesson's method."""
        return self.scripts[self.method]

    def steps(self) -> Search[None]:
        """The solver's steps, and then one more that holds its outcome."""
        outcome = yield from self.search()
        yield Step(END, (outcome,))

    def sentence(self, step: Step) -> str:
        """Any step, just taken, in words."""
        if step.kind == START:
            return self.script.opening
        return self.conclude(*step.data) if step.kind == END else self.tell(step)
