"""The operations: load, edit and answer a scene, make or follow a link, and test a program."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from fourfold.core import InputError, Search
from fourfold.core.assignment import Language
from fourfold.core.fields import Document
from fourfold.core.problem import on_first_use
from fourfold.core.scene import Scene, document_of
from fourfold.core.wire import Bytes, Export, Update
from fourfold.core.words import at
from fourfold.core.workspace import only, run
from fourfold.formats.jsontext import is_scene
from fourfold.formats.link import program_in, with_program, write_fragment
from fourfold.formats.text import decode
from fourfold.problems import PROBLEMS, parse, read_link, read_scene
from fourfold.service import messages
from fourfold.service.messages import Answered, Committed, Previewed, Received, SceneDocument
from fourfold.service.playback import Playback

if TYPE_CHECKING:
    from fourfold.service import programs
else:
    [programs] = on_first_use("fourfold.service", "programs")

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

OPERATIONS: dict[str, Callable[..., Any]] = {}


def operation(method: F) -> F:
    """Offer a method to the page. Its signature is the type of the call there."""
    OPERATIONS[method.__name__] = method
    return method


class ByTab(dict[str, T]):
    """Something for each tab, made when it is first needed."""

    def __init__(self, make: Callable[[str], T]) -> None:
        self.make = make

    def __missing__(self, tab: str) -> T:
        return self.setdefault(tab, self.make(tab))


class Operations:
    """One workspace for each tab, and the document that the page last had of it."""

    def __init__(self) -> None:
        self.workspaces = ByTab(lambda tab: PROBLEMS[tab].workspace()())
        self.playbacks = ByTab(lambda tab: Playback(self.workspaces[tab]))
        self.committed: dict[str, Document] = {}
        self.sitting: programs.Sitting | None = None

    @operation
    def load(self, scene: SceneDocument, whole: bool = False) -> Search[Committed]:
        """Show a scene. With `whole`, also send it back in its current format."""
        parsed = parse(scene)
        workspace, playback = self.workspaces[parsed.type], self.playbacks[parsed.type]
        update: Update = yield from run(workspace.load(replace(parsed, player=None)))
        playback.load(parsed.player)
        document = self.committed[parsed.type] = document_of(parsed)
        return {"update": update, "changed": document if whole else {}, "kept": []}

    @operation
    def edit(
        self, tab: str, edit: messages.Edit | None, commit: bool
    ) -> Search[Committed | Previewed]:
        """Apply an edit. The last of a gesture commits, and sends the fields that changed."""
        update: Update = {}
        arguments = dict(edit or {})
        name = arguments.pop("type", None)
        if name == "player":
            yield from self.playbacks[tab].control(**arguments)
        elif name:
            self.playbacks.pop(tab, None)
            update = yield from self.workspaces[tab].apply(name, arguments)
        return self.commit(tab, update) if commit else self._preview(tab, update)

    @operation
    def open(self, tab: str, files: list[tuple[str, Bytes]]) -> Search[Committed | Received]:
        """Open files in a tab. A saved scene is only read, as it may belong in another."""
        contents, text = {name: data.tobytes() for name, data in files}, ""
        with suppress(InputError):
            name, data = only(contents)
            text = decode(data, name)
        if is_scene(text):
            with at(name):
                return {"scene": document_of(read_scene(text))}
        self.playbacks.pop(tab, None)
        update: Update = yield from run(self.workspaces[tab].open(contents))
        return self.commit(tab, update)

    @operation
    def export(self, tab: str, ending: str, shown: object) -> Search[Export]:
        """A file of what a tab shows. `shown` is what only the page knows of that."""
        return run(self.workspaces[tab].export(ending, shown))

    @operation
    def hand_over(self, scene: SceneDocument, onto: SceneDocument) -> Search[Received]:
        """What another tab's scene becomes when this one is passed to it."""
        giver, taker = parse(scene), parse(onto)
        offer, accept = PROBLEMS[giver.type].offer, PROBLEMS[taker.type].accept
        if not (offer and accept):
            raise InputError("this scene has nothing to pass to another tab")
        work: Scene | Search[Scene] = accept((yield from run(offer(giver))), taker)
        handed: Scene = yield from run(work)
        return {"scene": document_of(replace(handed, player=None))}

    @operation
    def answer(self, tab: str) -> Search[Answered]:
        """Solve a tab's scene or, while its player is open, show the step that it is at."""
        workspace, playback = self.workspaces[tab], self.playbacks[tab]
        search = playback.answer() if playback.bookmark else run(workspace.answer())
        answer: Answered = yield from search
        return {**answer, "question": workspace.asked()}

    @operation
    def race(self, tab: str, restart: bool = False) -> Search[list[messages.Standing]]:
        """Run every method on a tab's scene a little further."""
        return self.playbacks[tab].race(restart)

    @operation
    def check(self, tab: str, answer: Bytes) -> Search[messages.CheckReport]:
        """Judge a student's answer to a tab's scene."""
        from fourfold.service.checking import check  # the first answer does without it

        return check(self.workspaces[tab], answer.tobytes())

    @operation
    def follow(self, link: str) -> Received:
        """The scene of a link, and any program that came with it."""
        scene = read_link(link)
        received = Received(scene=document_of(scene))
        if program := program_in(link):
            received["program"] = programs.shared(scene.type, *program)
        return received

    @operation
    def link(self, scene: SceneDocument) -> Search[messages.SceneLink]:
        """The fragment for a scene."""
        known = self.committed.get(scene["type"], {})
        is_known = known.keys() == scene.keys() and all(_same(known[f], scene[f]) for f in known)
        document = known if is_known else document_of(parse(scene))
        kind = PROBLEMS[scene["type"]].scene()
        return {
            "fragment": (yield from write_fragment(kind, document)),
            "whole": document.keys().isdisjoint(kind.private),
        }

    @operation
    def link_program(self, scene: SceneDocument, program: messages.SharedProgram) -> Search[str]:
        """The fragment for a scene and a program."""
        fragment = (yield from self.link(scene))["fragment"]
        if fragment := fragment and (yield from with_program(fragment, **program)):
            return fragment
        raise InputError("This scene and program are too large for a link. Send them as files.")

    @operation
    def handouts(self, tab: str) -> list[messages.Handout]:
        """A tab's assignment, in each of its languages."""
        return programs.handouts(tab)

    @operation
    def open_program(self, tab: str, name: str, data: Bytes) -> messages.OpenedProgram:
        """The program in a file."""
        return programs.opened(tab, name, data.tobytes())

    @operation
    def examine(
        self, tab: str, language: Language, scene: SceneDocument | None
    ) -> Search[messages.Turn | messages.Findings]:
        """Begin to run a program on a scene or, with none, to test it."""
        self.sitting = programs.Sitting(tab, language, parse(scene) if scene else None)
        return self.sitting.advance()

    @operation
    def hear(self, reply: str) -> Search[messages.Turn | messages.Findings]:
        """Judge the program's reply to the last call."""
        if not self.sitting:
            raise InputError("Python had to restart. Run the program again.")
        return self.sitting.hear(reply)

    @operation
    def replay(self, tab: str, moves: str) -> Search[str]:
        """Let the player follow what a program did to a tab's scene. Gives the method to watch."""
        lesson = yield from programs.replay(self.workspaces[tab].scene(), moves)
        self.playbacks[tab].offer(lesson)
        return lesson.method

    def commit(self, tab: str, update: Update | None = None) -> Committed:
        """Tell the page how a tab's scene has changed since it last heard."""
        before = self.committed.get(tab, {})
        scene = replace(self.workspaces[tab].scene(), player=self.playbacks[tab].saved)
        now = self.committed[tab] = document_of(scene)
        kept = [name for name in now if name in before and _same(before[name], now[name])]
        changed = {name: now[name] for name in now if name not in kept}
        return {"update": update or {}, "changed": changed, "kept": kept}

    def _preview(self, tab: str, update: Update) -> Previewed:
        with closing(self.answer(tab)) as search:
            try:
                next(search)
            except StopIteration as end:
                return {"update": update, "answer": end.value}
        return {"update": update}


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, np.ndarray) != isinstance(other, np.ndarray):
        return False
    return bool(np.array_equal(one, other) if isinstance(one, np.ndarray) else one == other)
