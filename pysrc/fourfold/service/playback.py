"""The step player and the race, which are the same on every tab."""

import time
from collections.abc import Mapping
from contextlib import closing
from typing import Any, Literal

from fourfold.core import Search, choose
from fourfold.core.lesson import END, Lesson
from fourfold.core.player import Player, Runner
from fourfold.core.scene import LAST_STEP, Bookmark, Scene
from fourfold.core.workspace import Workspace
from fourfold.problems import PROBLEMS
from fourfold.service.messages import Answered, Standing

BURST_SECONDS = 0.025
LONGEST_JUMP = 100_000  # steps, in search of a backtrack


class Playback:
    """The runs of one tab's scene. `bookmark` is where the page wants the player to be."""

    def __init__(self, workspace: Workspace[Any, Any]) -> None:
        self.workspace = workspace
        self.bookmark: Bookmark | None = None
        self.scene: Scene | None = None  # that the player and the runners belong to
        self.player: Player | None = None
        self.runners: list[Runner] = []
        self.replay: Lesson | None = None  # of a student's program

    @property
    def saved(self) -> Bookmark | None:
        """The scene's bookmark. No scene holds a program's moves, so none holds a place in them."""
        return self.bookmark if self.bookmark and self.bookmark.method in self._played() else None

    def offer(self, replay: Lesson) -> None:
        """Let a program's run be watched, for as long as the scene stays as it is."""
        self.scene, self.replay, self.player = self._scene(), replay, None

    def load(self, bookmark: Bookmark | None) -> None:
        """Hear that a scene was loaded. If it is the same one again, its runs are kept."""
        self.bookmark = bookmark
        if self.scene and self.scene != self.workspace.scene():
            self.scene, self.player, self.runners, self.replay = None, None, [], None

    def control(
        self,
        method: str | None = None,
        to: int | None = None,
        by: int = 0,
        until: Literal["backtrack", "time"] | None = None,
        close: bool = False,
    ) -> Search[None]:
        """Open the player if it is closed, and move it."""
        if close:
            self.bookmark = None
            return
        start = self.bookmark
        if method is not None or start is None:
            start = Bookmark(method or self._scene().watched)
        player = yield from self._reach(start if to is None else start._replace(step=to))
        yield from player.seek(player.position + by)
        if until == "backtrack":
            yield from player.advance(player.position + LONGEST_JUMP, player.lesson.backtracks)
        elif until == "time":
            _flat_out(player)
        self.bookmark = Bookmark(start.method, player.position)

    def answer(self) -> Search[Answered]:
        """The step that the bookmark is at."""
        assert self.bookmark
        player = yield from self._reach(self.bookmark)
        lesson, step = player.lesson, player.step
        own = {self.replay.method: "My program"} if self.replay else {}
        return {
            "status": step.data[0].status if step.kind == END else "stopped",
            "sentence": lesson.sentence(step),
            "lesson": {
                "method": lesson.method,
                "methods": {**self._played(), **own},
                "step": player.position,
                "total": player.total,
                "furthest": player.furthest,
                "counters": lesson.counters(player.taken),
                "code": lesson.script.code,
                "line": lesson.script.lines.get(step.kind),
                "picture": lesson.picture(player.recent),
            },
        }

    def race(self, restart: bool) -> Search[list[Standing]]:
        """How far each method has come, after one more burst."""
        titles = self._played()
        if restart or not self.runners:
            runners = []  # apart from self.runners, in case this is cancelled
            for method in titles:
                runners.append(Runner((yield from self._lesson(method))))
            self.runners = runners
        running = [runner for runner in self.runners if runner.state == "running"]
        for runner in running:
            runner.run(BURST_SECONDS / len(running))
        return [
            Standing(method=one.method, title=titles[one.method], steps=one.steps, state=one.state)
            for one in self.runners
        ]

    def _reach(self, bookmark: Bookmark) -> Search[Player]:
        if self.player is None or self.player.lesson.method != bookmark.method:
            if self.replay and self.replay.method == bookmark.method:
                player = Player(self.replay)
            else:
                player = Player((yield from self._lesson(bookmark.method)))
            yield from player.look_ahead()
            self.player = player
        yield from self.player.seek(bookmark.step)
        return self.player

    def _lesson(self, method: str) -> Search[Lesson]:
        scene = self._scene()
        choose(scene.played, method, "the method")
        return PROBLEMS[scene.type].lesson(self.workspace, method)

    def _played(self) -> Mapping[str, str]:
        return self._scene().played

    def _scene(self) -> Scene:
        self.scene = self.scene or self.workspace.scene()
        return self.scene


def _flat_out(player: Player) -> None:
    deadline = time.perf_counter() + BURST_SECONDS
    with closing(player.advance(LAST_STEP)) as turns:
        for _ in turns:
            if time.perf_counter() >= deadline:
                return
