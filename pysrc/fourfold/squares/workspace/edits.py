"""The Empty square tab's edits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar, cast

import numpy as np

from fourfold.core import InputError, Search, answer_in
from fourfold.core.options import changed, options_of
from fourfold.core.problem import on_first_use
from fourfold.core.wire import Bytes, Changes, Export
from fourfold.core.workspace import Workspace, edit, existing, typed
from fourfold.formats.pointfields import Written
from fourfold.geometry.numbers import exact
from fourfold.geometry.points import Point, Points
from fourfold.geometry.rectangle import Rectangle, as_window, snap_places, snapped
from fourfold.squares.generate import PATTERNS, search_points
from fourfold.squares.ground import GroundQuestion
from fourfold.squares.question import FAST, USUAL_WINDOWS, Question, as_length, ask
from fourfold.squares.scene import SquareScene
from fourfold.squares.solve.shading import Floats
from fourfold.squares.wire import Candidate, SquareShown, SquareUpdate
from fourfold.squares.workspace.findings import Findings, in_words, judge

# The file formats are imported on first use, since the page's first answer waits for this module.
if TYPE_CHECKING:
    from fourfold.formats.points.opened import OpenedPoints
    from fourfold.squares import geojson
    from fourfold.squares.clearing import picture
    from fourfold.squares.workspace import opening
else:
    geojson, picture, opening = on_first_use(
        "fourfold.squares", "geojson clearing.picture workspace.opening"
    )

WIDTH = "Width w"  # what k is called beside a height
RECIPE = {"count": "Count", "seed": "Seed", "low": "From", "high": "To"}
SMALL_WINDOW = as_window((0, 0, 12, 9))
FEW_POINTS = (2, 2), (5, 1), (9, 2), (7, 3), (11, 4), (3, 5), (6, 6), (1, 8)


class SquareWorkspace(Workspace[SquareScene, SquareUpdate]):
    """Points that can be added, moved and deleted, and the empty space among them."""

    menus: ClassVar = {
        "patterns": {name: pattern.title for name, pattern in PATTERNS.items()},
        "labels": {"width": WIDTH},
        "recipe": RECIPE,
        "formats": {".txt": "Text", ".csv": "CSV", ".geojson": "GeoJSON"},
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
        question = scene.question
        outline = picture.drawn_outline(question, question.within) if question.within else None
        return {"points": question.points.xy, "outline": outline, **self._frame()}

    def scene(self) -> SquareScene:
        return self.current

    def open(self, files: Mapping[str, bytes]) -> Search[SquareUpdate]:
        from fourfold.formats.points.opened import OpenedPoints

        try:
            return (yield from self._read(OpenedPoints.of(files), None))
        except InputError:
            if not (file := (yield from opening.polygons_in(files))):
                raise
        return self._start_over((yield from opening.with_outline(self.current, file)))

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
        if ending == ".geojson":
            found = answer_in((yield from self.findings.outcome()))
            if question.is_exact and question.asked and self.current.probe:
                found = Rectangle(*self.current.probe, *question.asked)
            if not found:
                raise InputError("there is no answer to export")
            text = geojson.answer_geojson(
                self.current, question.told(found) if question.is_exact else found
            )
            return {"name": "answer.geojson", "text": "".join(text)}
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
                rim=answer.get("rim", ()),
                instead=answer.get("instead"),
                points=question.points.xy[answer.get("marked", [])],
                room=() if room is None else room,
                words=() if answer["status"] == "solved" else words,
            )
        svg = square_svg(question, marks, " ".join(words), self.current.y_up)
        return {"name": "circle.svg" if question.circle else "square.svg", "text": svg}

    @edit
    def set(self, changes: Changes) -> SquareUpdate:
        self.turned_up &= "y_up" not in changes
        self.current = changed(self.current, changes)
        asked = {name: changes[name] for name in options_of(Question) if name in changes}
        update: SquareUpdate = {}
        if "degrees" in asked:  # the same numbers, taken another way
            degrees = bool(asked.pop("degrees"))
            update = self._start_over(opening.taken_as(self.current, degrees))
        if "pixels" in asked and self.question.window == USUAL_WINDOWS[self.question.pixels]:
            asked["window"] = USUAL_WINDOWS[bool(asked["pixels"])]
        for name in asked.keys() & {"k", "height"}:
            is_width = name == "k" and self.question.height
            label = WIDTH if is_width else options_of(Question)[name].label
            asked[name] = as_length(asked[name], label)
        if asked.get("k", 0) is None:
            asked["height"] = None
        if asked.get("circle"):
            asked["method"] = FAST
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
    def outline(self, files: list[tuple[str, Bytes]]) -> Search[SquareUpdate]:
        """Stay inside the polygons of a file or, with none, anywhere in the window."""
        from fourfold.formats.outline import reading_outline

        if not files:
            return self._ask({"within": None})
        file = yield from reading_outline({name: data.tobytes() for name, data in files})
        return self._start_over((yield from opening.with_outline(self.current, file)))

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
        records = self.current.records and [*self.current.records, None]
        return self.load(replace(self.current, question=question, records=records))

    @edit
    def delete(self, index: int) -> SquareUpdate:
        index, records = existing(index, self.question.points, "point"), self.current.records
        question = self.question.without(index)
        records = records and records[:index] + records[index + 1 :]
        return self.load(replace(self.current, question=question, records=records or None))

    @edit
    def clear(self) -> SquareUpdate:
        self.current = replace(self.current, records=None)
        return self._ask({"points": Points(np.zeros((0, 2)))})

    @edit
    def generate(
        self, count: str, low: str, high: str, seed: str, pattern: str
    ) -> Search[SquareUpdate]:
        start, end = typed(low), typed(high)
        points = yield from search_points(typed(count), start, end, typed(seed), pattern, RECIPE)
        if self.question.within:
            return self._start_over(opening.scattered(self.current, points, start, end))
        start = 0 if start == 1 else start  # as in the classic: 1 to 500, in a window from 0
        window = as_window((start, start, *[max(end, start + 1)] * 2))
        return self._start_over(opening.Start(points, window=window))

    @edit
    def small_example(self) -> SquareUpdate:
        return self.load(SquareScene(ask(FEW_POINTS, k=4, window=SMALL_WINDOW)))

    @edit
    def probe(self, x: float, y: float) -> SquareUpdate:
        """Put the square's drawn low corner here, as near as the window allows."""
        question, rim = self.question, 0.5 * self.question.pixels
        if question.size and question.is_exact:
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
        is_same = self.question.points is old.points and self.question.within is old.within
        return self._frame() if is_same else self.load(self.current)

    def _judged(self) -> Search[tuple[SquareUpdate, Floats | None]]:
        """The answer with its shading, and the room that the shading shows."""
        scene, findings = self.current, self.findings
        update = yield from judge(scene, findings)
        if not (
            scene.shade and scene.question.size and scene.question.is_exact and "found" in update
        ):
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
        update = self._start_over((yield from opening.with_points(self.current, file)))
        return {**update, **told, "notes": [*told["notes"], *update["notes"]]}

    def _start_over(self, start: "opening.Start") -> SquareUpdate:
        question, notes = opening.carried_over(self.question, start)
        chosen_up = self.current.y_up and not (self.turned_up or self.question.degrees)
        self.turned_up = start.north_up and not chosen_up
        y_up = start.north_up or chosen_up
        scene = replace(self.current, question=question, probe=None, y_up=y_up, crs=start.crs)
        return {**self.load(replace(scene, records=start.records)), "notes": notes}

    @property
    def _is_whole(self) -> bool:
        """The small example's points stay whole, as a student's program needs them."""
        return self.question.pixels or self.question.window == SMALL_WINDOW

    def _snapped(self, x: float, y: float) -> Point:
        if self._is_whole:
            x, y = round(x), round(y)
        return snapped(x, y, self.question.window)

    def _frame(self) -> SquareUpdate:
        question, chart = self.question, None
        if isinstance(question, GroundQuestion):
            origin = question.given_window
            chart = (float(origin.x), float(origin.y), *question.chart.scales)
        return {
            "bounds": question.drawn(question.window.grown(0, question.pixels)),
            "step": 1 if self._is_whole else 10.0 ** -snap_places(question.window),
            "up": self.current.y_up or question.degrees,
            "exact": question.is_exact,
            "chart": chart,
        }
