"""The Empty square tab's edits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, cast

import numpy as np

from fourfold.core import InputError, Search
from fourfold.core.options import changed, options_of
from fourfold.core.wire import Changes, Export
from fourfold.core.words import at
from fourfold.core.workspace import Workspace, edit, existing, only, typed
from fourfold.formats.pointfields import Written
from fourfold.formats.text import decode
from fourfold.geometry.numbers import exact, spelled
from fourfold.geometry.points import CLASSIC_WINDOW, Point, Points
from fourfold.geometry.rectangle import Rectangle, as_window, snap_places, snapped
from fourfold.squares.generate import PATTERNS, search_points
from fourfold.squares.ground import GroundQuestion, ask_anywhere
from fourfold.squares.question import PIXEL_WINDOW, Question, as_length, ask
from fourfold.squares.scene import SquareScene
from fourfold.squares.solve.shading import Floats
from fourfold.squares.wire import Candidate, SquareShown, SquareUpdate
from fourfold.squares.workspace.findings import Findings, in_words, is_too_large, judge

# The file formats are imported on first use, since the page's first answer waits for this module.
if TYPE_CHECKING:
    from fourfold.formats.points.opened import OpenedPoints

WIDTH = "Width w"  # what k is called beside a height
RECIPE = {"count": "Count", "seed": "Seed", "low": "From", "high": "To"}
USUAL_WINDOWS = CLASSIC_WINDOW, PIXEL_WINDOW  # without pixels, and with
FEW_POINTS = (2, 2), (5, 1), (9, 2), (7, 3), (11, 4), (3, 5), (6, 6), (1, 8)


class SquareWorkspace(Workspace[SquareScene, SquareUpdate]):
    """Points that can be added, moved and deleted, and the empty space among them."""

    menus: ClassVar = {
        "patterns": {name: pattern.title for name, pattern in PATTERNS.items()},
        "labels": {"width": WIDTH},
        "recipe": RECIPE,
        "formats": {".txt": "Text", ".csv": "CSV"},
    }
    step_picture = Candidate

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

    def load(self, scene: SquareScene) -> SquareUpdate:
        self.current, self.shaded = scene, None
        return {"points": self.question.points.xy, **self._frame()}

    def scene(self) -> SquareScene:
        return self.current

    def open(self, files: Mapping[str, bytes]) -> Search[SquareUpdate]:
        from fourfold.formats.points.opened import OpenedPoints

        name, data = only(files)
        with at(name):
            opened = OpenedPoints(name, decode(data, name))
        return self._read(opened, None)

    def asked(self) -> str:
        return in_words(self.question)

    def answer(self) -> Search[SquareUpdate]:
        shaded, self.shaded = self.shaded, None  # If this is cancelled, the page wipes it.
        update, self.shaded = yield from self._judged()
        if self.shaded is not None and self.shaded is shaded:
            del update["room"]
        return update

    def export(self, ending: str, shown: SquareShown) -> Search[Export]:
        from fourfold.formats.points import write_points
        from fourfold.squares.draw import Marks, square_svg

        question = self.question
        if ending != ".svg":
            lines = write_points(question.given_points, ending == ".csv", question.degrees)
            return {"name": f"points{ending}", "text": "".join(lines)}
        if step := shown.get("step"):
            words, blocker = [shown["sentence"]], step["blocker"] or ()
            marks = Marks(step["box"], points=blocker, trail=step["trail"], words=words)
        else:
            answer, _ = yield from self._judged()
            room, words = answer["room"], [answer["sentence"], *answer.get("notes", [])]
            marks = Marks(
                found=answer.get("found"),
                instead=answer.get("instead"),
                points=question.points.xy[answer.get("marked", [])],
                room=() if room is None else room,
                words=() if answer["status"] == "solved" else words,
            )
        picture = square_svg(question, marks, " ".join(words), self.current.y_up)
        return {"name": "square.svg", "text": picture}

    @edit
    def set(self, changes: Changes) -> SquareUpdate:
        self.turned_up &= "y_up" not in changes
        self.current = changed(self.current, changes)
        asked = {name: changes[name] for name in options_of(Question) if name in changes}
        update: SquareUpdate = {}
        if "degrees" in asked:  # the same numbers, taken another way
            degrees = bool(asked.pop("degrees"))
            update = self._start_over(self.question.given_points, degrees, north_up=True)
        if "pixels" in asked and self.question.window == USUAL_WINDOWS[self.question.pixels]:
            asked["window"] = USUAL_WINDOWS[bool(asked["pixels"])]
        for name in asked.keys() & {"k", "height"}:
            is_width = name == "k" and self.question.height
            label = WIDTH if is_width else options_of(Question)[name].label
            asked[name] = as_length(asked[name], label)
        if asked.get("k", 0) is None:
            asked["height"] = None
        return {**update, **(self._ask(asked) if asked else self._frame())}

    @edit
    def window(self, bounds: list[Written]) -> SquareUpdate:
        return self._ask({"window": bounds})

    @edit
    def columns(self, columns: list[str]) -> Search[SquareUpdate]:
        if self.opened is None:
            raise InputError("open the file again, to choose its columns")
        return self._read(self.opened, columns)

    @edit
    def narrow(self, x: float, y: float) -> SquareUpdate:
        """Take a window that is not too large, near a spot."""
        question = self.question
        if not isinstance(question, GroundQuestion):
            return {}
        return self._ask({"window": question.window_near(x, y)})

    @edit
    def move(self, index: int, x: float, y: float) -> SquareUpdate:
        point = self._snapped(x, y)
        index = existing(index, self.question.points, "point")
        self._findings = self.findings.after_move(index, point)
        self.current = replace(self.current, question=self._findings.question)
        return {"moved": (index, float(point[0]), float(point[1]))}

    @edit
    def add(self, x: float, y: float) -> SquareUpdate:
        question = self.question.with_point(len(self.question.points), self._snapped(x, y))
        return self.load(replace(self.current, question=question))

    @edit
    def delete(self, index: int) -> SquareUpdate:
        question = self.question.without(existing(index, self.question.points, "point"))
        return self.load(replace(self.current, question=question))

    @edit
    def clear(self) -> SquareUpdate:
        return self._ask({"points": Points(np.zeros((0, 2)))})

    @edit
    def generate(
        self, count: str, low: str, high: str, seed: str, pattern: str
    ) -> Search[SquareUpdate]:
        start, end = typed(low), typed(high)
        points = yield from search_points(typed(count), start, end, typed(seed), pattern, RECIPE)
        start = 0 if start == 1 else start  # as in the classic: 1 to 500, in a window from 0
        window = as_window((start, start, *[max(end, start + 1)] * 2))
        return self._start_over(points, window=window)

    @edit
    def small_example(self) -> SquareUpdate:
        return self.load(SquareScene(ask(FEW_POINTS, k=4, window=(0, 0, 12, 9))))

    @edit
    def probe(self, x: float, y: float) -> SquareUpdate:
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
    def nudge(self, dx: float, dy: float) -> Search[SquareUpdate]:
        """Move the square from where it is, which the page may not have heard yet."""
        found = (yield from judge(self.current, self.findings)).get("found")
        return self.probe(found[0] + dx, found[1] + dy) if found else {}

    @edit
    def search(self) -> SquareUpdate:
        """Let go of the dragged square, and find room for it."""
        self.current = replace(self.current, probe=None)
        return {}

    def _ask(self, changes: Mapping[str, object]) -> SquareUpdate:
        old, probe = self.question, self.current.probe if "points" in changes else None
        self.current = replace(self.current, question=old.changed(**changes), probe=probe)
        return self._frame() if self.question.points is old.points else self.load(self.current)

    def _judged(self) -> Search[tuple[SquareUpdate, Floats | None]]:
        """The answer with its shading, and the room that the shading shows."""
        scene, findings = self.current, self.findings
        update = yield from judge(scene, findings)
        if not (scene.shade and scene.question.size and "found" in update):
            return {**update, "room": None}, None
        room = yield from findings.room()
        rim = 0.5 * scene.question.pixels  # a block is drawn half a pixel inside its empty square
        width, height = map(float, scene.question.size)
        return {**update, "room": room + np.array([rim, rim, width - rim, height - rim])}, room

    def _read(self, opened: "OpenedPoints", columns: list[str] | None) -> Search[SquareUpdate]:
        file, told = yield from opened.reading(columns)
        self.opened = opened
        if file is None:
            return cast(SquareUpdate, told)
        update = self._start_over(file.points, file.degrees, north_up=file.y_up)
        return {**update, **told, "notes": [*told["notes"], *update["notes"]]}

    def _start_over(
        self,
        points: Points,
        degrees: bool = False,
        window: Rectangle | None = None,
        north_up: bool = False,
    ) -> SquareUpdate:
        question, notes = _carried_over(self.question, points, degrees, window)
        chosen_up = self.current.y_up and not (self.turned_up or self.question.degrees)
        self.turned_up = north_up and not chosen_up
        scene = replace(self.current, question=question, probe=None, y_up=north_up or chosen_up)
        return {**self.load(scene), "notes": notes}

    def _snapped(self, x: float, y: float) -> Point:
        if self.question.pixels:
            x, y = round(x), round(y)
        return snapped(x, y, self.question.window)

    def _frame(self) -> SquareUpdate:
        question, chart = self.question, None
        if isinstance(question, GroundQuestion):
            origin = question.given_window
            chart = (float(origin.x), float(origin.y), *question.chart.scales)
        return {
            "bounds": question.drawn(question.window.grown(0, question.pixels)),
            "step": 1 if question.pixels else 10.0 ** -snap_places(question.window),
            "up": self.current.y_up or question.degrees,
            "too_large": is_too_large(question),
            "chart": chart,
        }


def _carried_over(
    old: Question, points: Points, degrees: bool, window: Rectangle | None
) -> tuple[Question, list[str]]:
    """The old question about new points, and a sentence for each setting that cannot stay."""
    given: dict[str, Any] = {"points": points, "window": window, "degrees": degrees}
    given |= {"k": None, "height": None, "pixels": False}
    new = ask_anywhere(**vars(old) | given)
    notes = []
    side = min(new.window.width, new.window.height)
    if old.k is not None and side / 1000 <= old.k <= side:
        new = replace(new, k=old.k, height=old.height)
    elif old.k is not None:
        notes.append("The old size does not suit this window.")
    if old.pixels and (pixels := _as_pixels(new)):
        new = pixels
    elif old.pixels:
        notes.append("These points cannot be pixels.")
    return new, notes if window else [_window_taken(new), *notes]


def _as_pixels(question: Question) -> Question | None:
    window = PIXEL_WINDOW if question.window == CLASSIC_WINDOW else question.window
    try:
        return question.changed(pixels=True, window=window)
    except InputError:
        return None


def _window_taken(question: Question) -> str:
    window = question.given_window
    x0, y0, x1, y1 = map(spelled, window.bounds)
    kind = "the classic one" if window in USUAL_WINDOWS else "their bounding box"
    return f"The window is {kind}, ({x0}, {y0}) to ({x1}, {y1})."
