"""What the service tells the page, whatever the tab. The page's types are generated from these."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NotRequired, TypeAlias, TypedDict

from fourfold.core.assignment import Language
from fourfold.core.fields import Document
from fourfold.core.lesson import Counters
from fourfold.core.wire import InPage, Status, Update

SceneDocument: TypeAlias = Annotated[Document, InPage("Scene")]
Edit: TypeAlias = Annotated[Mapping[str, Any], InPage('Tabs[keyof Tabs]["edit"]')]


class JobRequest(TypedDict):
    """Starts an operation with its arguments, asks for "more" of it, or is its "cancel"."""

    job: int
    operation: str
    arguments: NotRequired[Mapping[str, object]]


class JobProgress(TypedDict):
    """`done` runs from 0 to 1, where that can be known."""

    task: str
    done: float | None


class JobReply(TypedDict, total=False):
    """Just one of these. An error is for the user."""

    result: object
    error: str
    progress: JobProgress


class PlayerState(TypedDict):
    """Where the step player stands. The `picture` is of the workspace's `step_picture` type."""

    method: str
    methods: Mapping[str, str]
    step: int
    total: int | None
    furthest: int
    counters: Counters
    code: Sequence[str]
    line: int | None
    picture: object


class Answered(TypedDict):
    """A tab's answer. The rest of its workspace's update comes along."""

    status: Status
    sentence: str
    question: NotRequired[str]
    provisional: NotRequired[bool]  # the best so far: the page shows it, and asks again
    lesson: NotRequired[PlayerState]


class Committed(TypedDict):
    """The fields of a scene that differ from the page's, and the names of those that do not."""

    update: Update
    changed: Document
    kept: list[str]


class Previewed(TypedDict):
    """In mid-gesture, an answer that takes no searching comes along, to save a round trip."""

    update: Update
    answer: NotRequired[Answered]


class SharedProgram(TypedDict):
    """A student's program, in a link."""

    language: Language
    source: str


class Received(TypedDict):
    """A scene for the page to load, in whichever tab it belongs."""

    scene: SceneDocument
    program: NotRequired[SharedProgram]


class SceneLink(TypedDict):
    """No fragment if it would be too long. One that is not `whole` lacks the private fields."""

    fragment: str | None
    whole: bool


class Standing(TypedDict):
    """How far one method has come in the race."""

    method: str
    title: str
    steps: int
    state: Literal["running"] | Status


class CheckReport(TypedDict):
    """A verdict with its reasons and its picture, or why there can be none."""

    verdict: Literal["right", "wrong", "unread"]
    sentence: str
    reasons: list[str]
    fills: NotRequired[Mapping[str, str]]  # of each phrase for a color
    svg: NotRequired[str]


class Handout(TypedDict):
    """An assignment in one language. The `adapter` and the `runner` go to the student's worker."""

    language: Language
    title: str
    file: str
    starter: str
    adapter: str
    runner: str


class OpenedProgram(TypedDict):
    """A student's program, from a file whose name may not tell its language."""

    language: Language | None
    source: str


class Turn(TypedDict):
    """A call for the student's worker, as JSON, with the time that it may take."""

    call: str
    seconds: float
    task: str


class Trial(TypedDict):
    """A test's `Result`, for the page."""

    group: str
    name: str
    result: str
    reason: str
    scene: SceneDocument | None
    svg: str
    printed: str
    traceback: str
    line: int | None


class Findings(TypedDict):
    """What came of Run, which is one trial, or of Test. `moves` are for the operation `replay`."""

    sentence: str
    trials: list[Trial]
    moves: NotRequired[str]
