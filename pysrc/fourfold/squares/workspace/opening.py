"""New points or a new outline in the tab, and how much of the old question stays."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fourfold.core import InputError, Search, limits
from fourfold.core.problem import on_first_use
from fourfold.formats.pointfields import read_outline
from fourfold.geometry.numbers import spelled
from fourfold.geometry.points import CLASSIC_WINDOW, Points, as_points
from fourfold.geometry.rectangle import Rectangle, snap_places
from fourfold.squares.chart import Chart
from fourfold.squares.ground import ask_anywhere
from fourfold.squares.question import FAST, PIXEL_WINDOW, USUAL_WINDOWS, Question
from fourfold.squares.scene import SquareScene, crs_of

if TYPE_CHECKING:
    from fourfold.formats import outline as outlines
    from fourfold.formats import points as files
    from fourfold.formats import records as rows
    from fourfold.formats.maps import crs as systems
    from fourfold.formats.outline import placing
    from fourfold.formats.records import Records
    from fourfold.geometry.outline import Outline
else:
    outlines, files, rows, systems, placing = on_first_use(
        "fourfold.formats", "outline points records maps.crs outline.placing"
    )

TOO_WIDE = (
    "The other columns are too large to keep here. The Map tab keeps them, if it opens the file."
)
LARGEST = {"k": None, "height": None, "rectangle": False, "pixels": False, "method": FAST}


class Start(NamedTuple):
    """What the tab starts over with. `asked` are options that take the place of the old ones."""

    points: Points
    degrees: bool = False
    window: Rectangle | None = None
    north_up: bool = False
    within: "Outline | None" = None
    crs: str = ""
    notes: tuple[str, ...] = ()
    asked: Mapping[str, Any] = {}
    records: "Records | None" = None


def polygons_in(chosen: Mapping[str, bytes]) -> "Search[outlines.OutlineFile | None]":
    """The outline in some files, if they hold one."""
    try:
        return (yield from outlines.reading_outline(chosen))
    except InputError:
        return None


def with_points(scene: SquareScene, file: "files.PointsFile") -> Search[Start]:
    """A file's points, with the rest of their rows."""
    start = yield from _under_outline(scene, file)
    others = len(set(file.columns) - set(file.chosen or ()))
    values = len(file.rows) * (others or file.is_geojson)  # a guess that cuts no row into cells
    if max(values, len(file.rows)) <= limits.KEPT_VALUES:
        values = sum(len(file.properties(int(row))) for row in file.rows)
    if values > limits.KEPT_VALUES:
        return start._replace(notes=(*start.notes, TOO_WIDE))
    return start._replace(records=(yield from rows.records_of(file)) if values else None)


def _under_outline(scene: SquareScene, file: "files.PointsFile") -> Search[Start]:
    """The outline stays, unless the points lie somewhere else altogether."""
    start = Start(file.points, file.degrees, north_up=file.y_up, crs=crs_of(file))
    if not (old := scene.question.within):
        return start
    kept = outlines.OutlineFile("With these points", old.region, scene.crs, old.degrees, scene.y_up)
    placed = yield from placing.place(kept, file)
    if placed.apart:
        return start._replace(notes=("Removed the outline, as none of these points is near it.",))
    return _start_of(placed, ())


def with_outline(scene: SquareScene, file: "outlines.OutlineFile") -> Search[Start]:
    """A file's outline. Points that name no system stay only if they seem to belong with it."""
    question, notes = scene.question, file.notes
    crs = systems.crs_member(scene.crs) if scene.crs else None
    points = files.PointsFile(question.given_points, degrees=question.degrees, crs=crs)
    if not len(points.points):
        points = files.PointsFile(points.points)
    elif not (crs or question.degrees or placing.could_share(file, points.points.xy)):
        points = files.PointsFile(as_points([]))
        notes += ("Removed the points, which lay elsewhere. Undo brings them back.",)
    placed = yield from placing.place(file, points)
    notes += ("None of the points is near the outline.",) * placed.apart
    # A whole country is apt to hold more than can be square on the ground.
    is_vast = placed.outline.degrees and not Chart.of(placed.outline.window).is_true
    circle = question.circle or (is_vast and not len(points.points))
    records = scene.records if len(points.points) else None
    return _start_of(placed, notes)._replace(asked={**LARGEST, "circle": circle}, records=records)


def _start_of(placed: "placing.Placed", notes: tuple[str, ...]) -> Start:
    file = placed.points
    return Start(file.points, file.degrees, None, placed.y_up, placed.outline, crs_of(file), notes)


def taken_as(scene: SquareScene, degrees: bool) -> Start:
    """The same numbers, as longitude and latitude or as a plane."""
    question = scene.question
    within = question.within and read_outline(question.within.listed, degrees)
    return Start(
        question.given_points, degrees, None, True, within, scene.crs, records=scene.records
    )


def scattered(scene: SquareScene, points: Points, low: int, high: int) -> Start:
    """Points from `low` to `high`, stretched over the window: those that fall in the outline."""
    question, window = scene.question, scene.question.given_window
    assert question.within
    corner, far = np.array(window.bounds, dtype=np.float64).reshape(2, 2)
    xy = corner + (points.xy - low + 0.5) / (high - low + 1) * (far - corner)
    xy[:, 0] -= 360 * (question.degrees & (xy[:, 0] > 180))
    xy = xy.round(snap_places(window) + 1)
    inside = Points(xy[question.within.holds(xy)])
    note = f"Kept the {len(inside):,} of {len(xy):,} that fell inside the outline."
    return Start(inside, question.degrees, window, scene.y_up, question.within, scene.crs, (note,))


def carried_over(old: Question, start: Start) -> tuple[Question, list[str]]:
    """The old question about new points, and a sentence for each setting that cannot stay."""
    old = replace(old, **start.asked)
    given = {name: getattr(start, name) for name in ("points", "window", "degrees", "within")}
    given |= {"k": None, "height": None, "pixels": False}
    new = ask_anywhere(**vars(old) | given)
    notes = [*start.notes, *([] if start.window or start.within else [_window_taken(new)])]
    side = min(new.window.width, new.window.height)
    if old.k is not None and side / 1000 <= old.k <= side:
        new = replace(new, k=old.k, height=old.height)
    elif old.k is not None:
        notes.append("The size asked for before does not suit it, so this is the largest.")
    if old.pixels and (pixels := _as_pixels(new)):
        new = pixels
    elif old.pixels:
        notes.append("These points cannot be pixels.")
    return new, notes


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
