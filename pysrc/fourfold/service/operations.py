"""The operations: load a scene, edit it, answer it, and make or follow a link."""

from collections import defaultdict
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, Search
from fourfold.core.fields import Document
from fourfold.core.scene import document_of
from fourfold.core.wire import Message
from fourfold.core.words import at
from fourfold.core.workspace import Workspace, only, run
from fourfold.formats.jsontext import is_scene
from fourfold.formats.link import write_fragment
from fourfold.formats.text import decode
from fourfold.problems import PROBLEMS, parse, read_link, read_scene
from fourfold.service.checking import check
from fourfold.service.playback import Playback


class Workspaces(dict[str, Workspace[Any, Any]]):
    """Each tab's workspace, made when it is first needed."""

    def __missing__(self, tab: str) -> Workspace[Any, Any]:
        return self.setdefault(tab, PROBLEMS[tab].workspace()())


class Operations:
    """One workspace for each tab, and the document that the page last had of it."""

    def __init__(self) -> None:
        self.workspaces = Workspaces()
        self.playbacks: dict[str, Playback] = defaultdict(Playback)
        self.committed: dict[str, Document] = {}

    def load(self, scene: Document, whole: bool = False) -> Search[Message]:
        """Show a scene. With `whole`, also send it back in its current format."""
        parsed = parse(scene)
        workspace, playback = self.workspaces[parsed.type], self.playbacks[parsed.type]
        update = yield from run(workspace.load(replace(parsed, player=None)))
        playback.load(workspace, parsed.player)
        document = self.committed[parsed.type] = document_of(parsed)
        return {"update": update, "changed": document if whole else {}, "kept": []}

    def edit(self, tab: str, edit: Message | None, commit: bool) -> Search[Message]:
        """Apply an edit. The last of a gesture commits, and sends the fields that changed.

        In mid-gesture an answer that takes no searching comes along, to save a round trip.
        """
        update: Message = {}
        arguments = dict(edit or {})
        name = arguments.pop("type", None)
        if name == "player":
            yield from self.playbacks[tab].control(self.workspaces[tab], **arguments)
        elif name:
            self.playbacks.pop(tab, None)
            update = yield from self.workspaces[tab].apply(name, arguments)
        return {"update": update, **(self.commit(tab) if commit else self._ready_answer(tab))}

    def open(self, tab: str, files: list[tuple[str, NDArray[np.uint8]]]) -> Search[Message]:
        """Open files in a tab. A saved scene is only read, as it may belong in another."""
        contents, text = {name: data.tobytes() for name, data in files}, ""
        with suppress(InputError):
            name, data = only(contents)
            text = decode(data, name)
        if is_scene(text):
            with at(name):
                return {"scene": document_of(read_scene(text))}
        self.playbacks.pop(tab, None)
        update = yield from run(self.workspaces[tab].open(contents))
        return {"update": update, **self.commit(tab)}

    def export(self, tab: str, ending: str, **shown: Any) -> Search[Message]:
        """A file of what a tab shows. `shown` is what only the page knows of that."""
        return run(self.workspaces[tab].export(ending, shown))

    def hand_over(self, scene: Document, onto: Document) -> Search[Message]:
        """What another tab's scene becomes when this one is passed to it."""
        giver, taker = parse(scene), parse(onto)
        offer, accept = PROBLEMS[giver.type].offer, PROBLEMS[taker.type].accept
        if not (offer and accept):
            raise InputError("this scene has nothing to pass to another tab")
        handed = yield from run(accept((yield from run(offer(giver))), taker))
        return {"scene": document_of(replace(handed, player=None))}

    def answer(self, tab: str) -> Search[Message]:
        """Solve a tab's scene or, while its player is open, show the step that it is at."""
        workspace, playback = self.workspaces[tab], self.playbacks[tab]
        return playback.answer(workspace) if playback.bookmark else run(workspace.answer())

    def race(self, tab: str, restart: bool = False) -> Search[Message]:
        """Run every method on a tab's scene a little further."""
        return self.playbacks[tab].race(self.workspaces[tab], restart)

    def check(self, tab: str, answer: NDArray[np.uint8]) -> Search[Message]:
        """Judge a student's answer to a tab's scene."""
        return check(self.workspaces[tab], answer.tobytes())

    def follow(self, link: str) -> Message:
        """The scene of a link."""
        return {"scene": document_of(read_link(link))}

    def link(self, scene: Document) -> Search[Message]:
        """The fragment for a scene, or null if it would be too long, and whether it holds all."""
        known = self.committed.get(scene["type"], {})
        is_known = known.keys() == scene.keys() and all(_same(known[f], scene[f]) for f in known)
        document = known if is_known else document_of(parse(scene))
        kind = PROBLEMS[scene["type"]].scene()
        return {
            "fragment": (yield from write_fragment(kind, document)),
            "whole": document.keys().isdisjoint(kind.private),
        }

    def commit(self, tab: str) -> Message:
        """The fields that differ from the page's, and the names of those that do not."""
        before = self.committed.get(tab, {})
        scene = replace(self.workspaces[tab].scene(), player=self.playbacks[tab].bookmark)
        now = self.committed[tab] = document_of(scene)
        kept = [name for name in now if name in before and _same(before[name], now[name])]
        return {"changed": {name: now[name] for name in now if name not in kept}, "kept": kept}

    def _ready_answer(self, tab: str) -> Message:
        with closing(self.answer(tab)) as search:
            try:
                next(search)
            except StopIteration as end:
                return {"answer": end.value}
        return {}


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, np.ndarray) != isinstance(other, np.ndarray):
        return False
    return bool(np.array_equal(one, other) if isinstance(one, np.ndarray) else one == other)
