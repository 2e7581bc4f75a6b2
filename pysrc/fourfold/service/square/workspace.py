"""The Empty square tab's edits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from fourfold.formats.text import at, decode
from fourfold.geometry.numbers import exact
from fourfold.geometry.points import CLASSIC_WINDOW, Point, Points, default_window
from fourfold.geometry.rectangle import Rectangle, as_window, snap_places, snapped
from fourfold.scene.square import SquareScene, describe
from fourfold.search import InputError, Search, Solved
from fourfold.service.square.findings import Findings
from fourfold.service.square.verdict import drawn_room, judge
from fourfold.service.workspace import Update, Workspace, existing, only, typed
from fourfold.squares.generate import search_points
from fourfold.squares.question import PIXEL_WINDOW, Question, ask
from fourfold.squares.shading import Floats

# The file formats are imported on first use, since the page's first answer waits for this module.
if TYPE_CHECKING:
    from fourfold.service.pointfiles import OpenedPoints


class SquareWorkspace(Workspace[SquareScene]):
    """Points that can be added, moved and deleted, and the empty space among them."""

    current: SquareScene
    opened: "OpenedPoints | None" = None
    shaded: Floats | None = None  # the room that the page has
    _findings: Findings | None = None

    @property
    def question(self) -> Question:
        """What is asked now."""
        return self.current.question

    @property
    def findings(self) -> Findings:
        """What is known of it so far."""
        if self._findings is None or self._findings.question is not self.question:
            self._findings = Findings(self.question)
        return self._findings

    def load(self, scene: SquareScene) -> Update:
        self.current, self.shaded = scene, None
        return {"points": self.question.points.xy, **self._frame()}

    def scene(self) -> SquareScene:
        return self.current

    def open(self, files: Mapping[str, bytes]) -> Update:
        from fourfold.service.pointfiles import OpenedPoints

        name, data = only(files)
        with at(name):
            self.opened = OpenedPoints(name, decode(data))
        return self.on_columns(None)

    def answer(self) -> Search[Update]:
        scene, findings = self.current, self.findings
        shaded, self.shaded = self.shaded, None  # If this is cancelled, the page wipes it.
        update = yield from judge(scene, findings)
        fits = scene.probe or update["status"] == "solved"
        if not (scene.shade and scene.question.size and fits):
            return {**update, "room": None}
        self.shaded = room = yield from findings.room()
        return update if room is shaded else {**update, "room": drawn_room(scene.question, room)}

    def export(self, ending: str) -> Search[Update]:
        from fourfold.formats.points import write_points
        from fourfold.formats.squaresvg import square_svg

        question = self.question
        if ending != ".svg":
            text = "".join(write_points(question.points, as_csv=ending == ".csv"))
            return {"name": f"points{ending}", "text": text}
        outcome = yield from self.findings.outcome()
        found = outcome.answer if isinstance(outcome, Solved) else None
        text = square_svg(question, found, describe(question, outcome), self.current.y_up)
        return {"name": "square.svg", "text": text}

    def on_columns(self, columns: list[str] | None) -> Update:
        if self.opened is None:
            raise InputError("open the file again, to choose its columns")
        points, told = self.opened.read(columns, self.current.y_up)
        if points is None:
            return told
        update = self._start_over(points, default_window(points))
        return {**update, **told, "notes": [*told["notes"], *update["notes"]]}

    def on_move(self, index: int, x: float, y: float) -> Update:
        point = self._snapped(x, y)
        index = existing(index, self.question.points, "point")
        self._findings = self.findings.after_move(index, point)
        self.current = replace(self.current, question=self._findings.question)
        return {"moved": [index, float(point[0]), float(point[1])]}

    def on_add(self, x: float, y: float) -> Update:
        points = self.question.points
        return self.on_set(points=points.with_point(len(points), self._snapped(x, y)))

    def on_delete(self, index: int) -> Update:
        points = self.question.points
        return self.on_set(points=points.without(existing(index, points, "point")))

    def on_clear(self) -> Update:
        return self.on_set(points=Points(np.zeros((0, 2))))

    def on_generate(
        self, count: str, low: str, high: str, seed: str, pattern: str
    ) -> Search[Update]:
        start, end = typed(low), typed(high)
        points = yield from search_points(typed(count), start, end, typed(seed), pattern)
        start = 0 if start == 1 else start  # as in the classic: 1 to 500, in a window from 0
        window = as_window((start, start, *[max(end, start + 1)] * 2))
        return {**self._start_over(points, window), "columns": {"names": []}}

    def on_probe(self, x: float, y: float) -> Update:
        """Put the square's drawn low corner here, as near as the window allows."""
        question, rim = self.question, 0.5 * self.question.pixels
        if question.size:
            (width, height), (_, _, x1, y1) = question.size, question.field.bounds
            left, top = self._snapped(x + rim, y + rim)
            last_x, last_y = x1 - width + question.pixels, y1 - height + question.pixels
            self.current = replace(
                self.current, probe=(exact(min(left, last_x)), exact(min(top, last_y)))
            )
        return {}

    def on_look(self, **changes: Any) -> Update:
        self.current = replace(self.current, **changes)
        return self._frame()

    def on_set(self, **changes: Any) -> Update:
        old = self.question
        if "pixels" in changes:
            defaults = {False: CLASSIC_WINDOW, True: PIXEL_WINDOW}
            if old.window == defaults[old.pixels]:
                changes["window"] = defaults[changes["pixels"]]
        if changes.get("k", 0) is None:
            changes["height"] = None
        probe = self.current.probe if "points" in changes else None
        self.current = replace(self.current, question=ask(**{**vars(old), **changes}), probe=probe)
        return self.load(self.current) if "points" in changes else self._frame()

    def _start_over(self, points: Points, window: Rectangle) -> Update:
        """New points keep the old size, unless it makes no sense at their scale."""
        old, side = self.question, min(window.width, window.height)
        keeps = old.k is not None and side / 1000 <= old.k <= side
        k, height = (old.k, old.height) if keeps else (None, None)
        question = ask(points, k, window, False, old.method, height, old.rectangle)
        notes = ["The old size does not suit this window."] if old.k and not keeps else []
        return {**self.load(replace(self.current, question=question, probe=None)), "notes": notes}

    def _snapped(self, x: float, y: float) -> Point:
        if self.question.pixels:
            x, y = round(x), round(y)
        return snapped(x, y, self.question.window)

    def _frame(self) -> Update:
        window, pixels = self.question.window, self.question.pixels
        step, rim = 1 if pixels else 10.0 ** -snap_places(window), 0.5 * pixels
        x0, y0, x1, y1 = map(float, window.bounds)
        bounds = [x0 - rim, y0 - rim, x1 + rim, y1 + rim]
        return {"bounds": bounds, "step": step, "up": self.current.y_up}
