"""What a problem must provide to be set as homework.

A student's program runs far from here, in a process or a worker of its own. Only a `Call` goes
to it, and only a `Reply` comes back, so the right answers never come near it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, NamedTuple, NotRequired, TypedDict, TypeVar

from fourfold.core.lesson import Lesson
from fourfold.core.running import Search
from fourfold.core.scene import Scene

S = TypeVar("S", bound=Scene)

Language = Literal["python", "prolog"]
Mishap = Literal["crashed", "timeout", "memory", "flooded", "exited", "input", "missing"]


class Call(TypedDict):
    """One use of a student's program: the adapter's `function`, with JSON arguments."""

    function: str
    arguments: list[Any]
    seconds: float  # of processor time


class Reply(TypedDict):
    """What came of a call: a JSON `value`, or a `mishap`. Nothing in it can be trusted."""

    value: NotRequired[Any]
    mishap: NotRequired[Mishap]
    message: NotRequired[str]  # the mishap in a line
    traceback: NotRequired[str]  # only the student's own frames
    line: NotRequired[int]  # of the student's file
    printed: str


class Case(NamedTuple):
    """One test. Partial credit goes by its `group`."""

    group: str
    name: str
    call: Call


class Judgment(NamedTuple):
    """Whether a value is right, and why in a sentence. `kind` names the sort of mistake."""

    right: bool
    sentence: str
    kind: str = ""


class Assignment(ABC, Generic[S]):
    """A classic assignment: the kit to hand out, the tests, and how to judge and shrink one."""

    name: ClassVar[str]  # as `starter` and `grade` spell it
    handed_in: ClassVar[Mapping[Language, str]]  # the file's usual name, in each language
    groups: ClassVar[Mapping[str, int]]  # of tests, each with its points, out of 100
    signature: ClassVar[Mapping[Language, Call]] = {}  # the call that gives the student's name

    @abstractmethod
    def starter(self, language: Language) -> str:
        """The file that a student fills in. It runs by itself, with no other file."""

    @abstractmethod
    def kit(self, seed: int) -> Mapping[str, str]:
        """The files to hand out, by name: starters, sample inputs and the task sheet."""

    @abstractmethod
    def adapter(self, language: Language) -> str:
        """Source that runs beside the student's, and turns each `Call` into a use of their code.

        In Python it has a function `name(program, *arguments)` for each call, where `program` is
        the student's module, and may have `STAND_INS`: names that the program can use undefined.
        """

    @abstractmethod
    def cases(self, seed: int, language: Language) -> Search[Sequence[Case]]:
        """The tests, easiest first. Every seed gives tests of like difficulty."""

    @abstractmethod
    def case_in(self, scene: S, language: Language) -> Search[Case]:
        """The test that a scene poses, for Run, or an error that says why it poses none."""

    @abstractmethod
    def judge(self, case: Case, value: Any) -> Search[Judgment]:
        """Judge what the program gave, which may be any JSON at all."""

    def smaller(self, case: Case) -> Iterable[Case]:
        """Simpler tests to try in place of a failed one, the most promising first."""
        return ()

    @abstractmethod
    def scene(self, case: Case, value: Any) -> Search[S]:
        """A test as a scene to open and drag, with the program's answer on it where it can be."""

    @abstractmethod
    def picture(self, case: Case, value: Any) -> Search[str]:
        """The program's answer as SVG, with its mistakes marked."""

    def replay(self, scene: S, value: Any) -> Search[Lesson | None]:
        """The program's own steps on the scene that was given to `case_in`, for the player."""
        yield from ()
        return None
