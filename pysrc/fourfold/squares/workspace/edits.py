"""The Empty square tab's edits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from fourfold.core import InputError, Search
from fourfold.core.wire import Update
from fourfold.core.words import at
from fourfold.core.workspace import Workspace, edit, existing, only, typed
from fourfold.formats.text import decode
from fourfold.geometry.numbers import exact
from fourfold.geometry.points import CLASSIC_WINDOW, Point, Points
from fourfold.geometry.rectangle import Rectangle, as_window, snap_places, snapped
from fourfold.squares.generate import search_points
from fourfold.squares.ground import GroundQuestion
from fourfold.squares.question import PIXEL_WINDOW, Question
from fourfold.squares.scene import SquareScene
from fourfold.squares.solve.shading import Floats
from fourfold.squares.workspace.findings import Findings
from fourfold.squares.workspace.opening import carried_over
from fourfold.squares.workspace.status import drawn_room, is_too_large, judge

# The file formats are imported on first use, since the page's first answer waits for this module.
if TYPE_CHECKING:
    from fourfold.formats.points.opened import OpenedPoints


class SquareWorkspace(Workspace[SquareScene, Update]):
    """Points that can be added, moved and deleted, and the empty space among them."""

    current: SquareScene
    opened: "OpenedPoints | None" = None
    shaded: Floats | None = None  # the room that the page has
    turned_up = False  # whether y grows upward only because of the last file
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

    def open(self, files: Mapping[str, bytes]) -> Search[Update]:
        from fourfold.formats.points.opened import OpenedPoints

        name, data = only(files)
        with at(name):
            opened = OpenedPoints(name, decode(data, name))
        return self._read(opened, None)

    def answer(self) -> Search[Update]:
        shaded, self.shaded = self.shaded, None  # If this is cancelled, the page wipes it.
        update, self.shaded = yield from self._judged()
        if self.shaded is not None and self.shaded is shaded:
            del update["room"]
        return update

    def export(self, ending: str, step: Update | None = None) -> Search[Update]:
        """`step` is what the player shows, if it is open."""
        from fourfold.formats.points import write_points
        from fourfold.squares.workspace.export import answer_picture, step_picture

        if ending == ".svg" and step:
            return step_picture(self.current, step)
        if ending == ".svg":
            answer, _ = yield from self._judged()
            return answer_picture(self.current, answer)
        lines = write_points(self.question.given_points, ending == ".csv", self.question.degrees)
        return {"name": f"points{ending}", "text": "".join(lines)}

    @edit
    def columns(self, columns: list[str]) -> Search[Update]:
        if self.opened is None:
            raise InputError("open the file again, to choose its columns")
        return self._read(self.opened, columns)

    @edit
    def degrees(self, degrees: bool) -> Update:
        """Take the same numbers as longitude and latitude, or as a plane."""
        return self._start_over(self.question.given_points, degrees, north_up=True)

    @edit
    def narrow(self, x: float, y: float) -> Update:
        """Take a window that is not too large, near a spot."""
        question = self.question
        if not isinstance(question, GroundQuestion):
            return {}
        return self.set(window=question.window_near(x, y))

    @edit
    def move(self, index: int, x: float, y: float) -> Update:
        point = self._snapped(x, y)
        index = existing(index, self.question.points, "point")
        self._findings = self.findings.after_move(index, point)
        self.current = replace(self.current, question=self._findings.question)
        return {"moved": [index, float(point[0]), float(point[1])]}

    @edit
    def add(self, x: float, y: float) -> Update:
        question = self.question.with_point(len(self.question.points), self._snapped(x, y))
        return self.load(replace(self.current, question=question))

    @edit
    def delete(self, index: int) -> Update:
        question = self.question.without(existing(index, self.question.points, "point"))
        return self.load(replace(self.current, question=question))

    @edit
    def clear(self) -> Update:
        return self.set(points=Points(np.zeros((0, 2))))

    @edit
    def generate(self, count: str, low: str, high: str, seed: str, pattern: str) -> Search[Update]:
        start, end = typed(low), typed(high)
        points = yield from search_points(typed(count), start, end, typed(seed), pattern)
        start = 0 if start == 1 else start  # as in the classic: 1 to 500, in a window from 0
        window = as_window((start, start, *[max(end, start + 1)] * 2))
        return self._start_over(points, window=window)

    @edit
    def probe(self, x: float, y: float) -> Update:
        """Put the square's drawn low corner here, as near as the window allows."""
        question, rim = self.question, 0.5 * self.question.pixels
        if question.size and not is_too_large(question):
            (width, height), (_, _, x1, y1) = question.size, question.field.bounds
            left, top = self._snapped(x + rim, y + rim)
            last_x, last_y = x1 - width + question.pixels, y1 - height + question.pixels
            self.current = replace(
                self.current, probe=(exact(min(left, last_x)), exact(min(top, last_y)))
            )
        return {}

    @edit
    def nudge(self, dx: float, dy: float) -> Search[Update]:
        """Move the square from where it is, which the page may not have heard yet."""
        found = (yield from judge(self.current, self.findings)).get("found")
        return self.probe(found[0] + dx, found[1] + dy) if found else {}

    @edit
    def look(self, **changes: Any) -> Update:
        self.turned_up &= "y_up" not in changes
        self.current = replace(self.current, **changes)
        return self._frame()

    @edit
    def set(self, **changes: Any) -> Update:
        old = self.question
        if "pixels" in changes:
            defaults = {False: CLASSIC_WINDOW, True: PIXEL_WINDOW}
            if old.window == defaults[old.pixels]:
                changes["window"] = defaults[changes["pixels"]]
        if changes.get("k", 0) is None:
            changes["height"] = None
        probe = self.current.probe if "points" in changes else None
        self.current = replace(self.current, question=old.changed(**changes), probe=probe)
        return self._frame() if self.question.points is old.points else self.load(self.current)

    def _judged(self) -> Search[tuple[Update, Floats | None]]:
        """The answer with its shading, and the room that the shading shows."""
        scene, findings = self.current, self.findings
        update = yield from judge(scene, findings)
        if not (scene.shade and scene.question.size and "found" in update):
            return {**update, "room": None}, None
        room = yield from findings.room()
        return {**update, "room": drawn_room(scene.question, room)}, room

    def _read(self, opened: "OpenedPoints", columns: list[str] | None) -> Search[Update]:
        file, told = yield from opened.reading(columns)
        self.opened = opened
        if file is None:
            return told
        update = self._start_over(file.points, file.degrees, north_up=file.y_up)
        return {**update, **told, "notes": [*told["notes"], *update["notes"]]}

    def _start_over(
        self,
        points: Points,
        degrees: bool = False,
        window: Rectangle | None = None,
        north_up: bool = False,
    ) -> Update:
        question, notes = carried_over(self.question, points, degrees, window)
        chosen_up = self.current.y_up and not (self.turned_up or self.question.degrees)
        self.turned_up = north_up and not chosen_up
        scene = replace(self.current, question=question, probe=None, y_up=north_up or chosen_up)
        return {**self.load(scene), "notes": notes}

    def _snapped(self, x: float, y: float) -> Point:
        if self.question.pixels:
            x, y = round(x), round(y)
        return snapped(x, y, self.question.window)

    def _frame(self) -> Update:
        question = self.question
        window, pixels = question.window, question.pixels
        step, rim = 1 if pixels else 10.0 ** -snap_places(window), 0.5 * pixels
        x0, y0, x1, y1 = map(float, window.bounds)
        bounds = [x0 - rim, y0 - rim, x1 + rim, y1 + rim]
        up = self.current.y_up or question.degrees
        frame = {"bounds": bounds, "step": step, "up": up, "too_large": is_too_large(question)}
        if isinstance(question, GroundQuestion):
            origin = map(float, question.given_window.bounds[:2])
            return {**frame, "chart": [*origin, *question.chart.scales]}
        return {**frame, "chart": None}
