"""The scene of the Empty square tab."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NotRequired, TypedDict, cast

from fourfold.core.fields import Fields, read_text
from fourfold.core.options import option, read_options, write_options
from fourfold.core.problem import on_first_use
from fourfold.core.scene import Scene
from fourfold.core.wire import Floats
from fourfold.formats.pointfields import (
    HandedPoints,
    Written,
    read_outline,
    read_points,
    write_points,
    write_window,
)
from fourfold.geometry.globe import as_degrees_window
from fourfold.geometry.numbers import portable
from fourfold.geometry.points import Point, as_points
from fourfold.geometry.rectangle import Rectangle, as_window
from fourfold.squares.generate import random_points
from fourfold.squares.ground import ask_anywhere
from fourfold.squares.question import PLAYED, Question, ask

if TYPE_CHECKING:
    from fourfold.formats import records as rows
    from fourfold.formats.points import PointsFile
    from fourfold.formats.records import Records
else:
    [rows] = on_first_use("fourfold.formats", "records")
    Records = list  # The wire reads these annotations, and the first answer has no records.


class SquareFields(TypedDict):
    """What is saved besides the options, in the user's coordinates."""

    window: list[Written]
    probe: NotRequired[list[Written]]
    points: Floats | list[list[Written]]
    within: NotRequired[list[list[list[float]]]]
    crs: NotRequired[str]


@dataclass(frozen=True)
class SquareScene(Scene):
    """Points, and what is asked about them."""

    question: Question
    probe: Point | None = None  # the low corner that the square was dragged to, on the plane
    shade: bool = option(True, "Shade wherever it fits")
    y_up: bool = option(False, "y grows upward")
    crs: str = ""  # the name or WKT of the coordinates' system, unless that goes without saying
    records: Records | None = None  # the other columns of the points' file, for the Map tab

    type = "square"
    options = (Question,)
    played = PLAYED
    newer = ("within", "crs", "properties")
    private = ("properties",)

    @classmethod
    def read(cls, fields: Fields) -> "SquareScene":
        asked = read_options(Question, fields)
        flat_window = partial(as_window, pixels=asked["pixels"])
        question = ask_anywhere(
            fields.required("points", read_points),
            fields.optional("window", as_degrees_window if asked["degrees"] else flat_window, None),
            within=fields.optional("within", partial(read_outline, degrees=asked["degrees"]), None),
            **asked,
        )
        probe = None
        if question.k:
            probe = fields.optional("probe", lambda pair: as_points([pair])[0], None)
        crs = fields.optional("crs", read_text, "")
        count = len(question.points)
        records = fields.optional("properties", lambda v: rows.read_records(v, count), None)
        corner = probe and question.to_plane(probe)
        return cls(question, corner, crs=crs, records=records, **read_options(cls, fields))

    def write(self) -> SquareFields:
        question = self.question
        saved: SquareFields = {
            "window": write_window(question.given_window),
            "points": write_points(question.given_points),
        }
        if self.probe:
            corner = question.told(Rectangle(*self.probe, 0, 0))
            saved["probe"] = [portable(corner.x), portable(corner.y)]
        if question.within:
            saved["within"] = question.within.listed
        if self.crs:
            saved["crs"] = self.crs
        kept = {"properties": rows.write_records(self.records)} if self.records else {}
        options = write_options(question) | write_options(self)
        return cast(SquareFields, {**options, **saved, **kept})


def crs_of(file: "PointsFile") -> str:
    """What a scene keeps of a file's coordinate system."""
    if not file.crs:
        return ""
    from fourfold.formats.maps.crs import crs_members, crs_name

    return crs_name(crs_members(crs_name({"crs": file.crs}), file.degrees))


def example() -> SquareScene:
    """The scene that the tab opens on."""
    return SquareScene(ask(random_points(3000, 1, 500, seed=97), k=20))


def offer(scene: SquareScene) -> HandedPoints:
    """The points, for another tab."""
    question = scene.question
    y_up = scene.y_up or question.degrees
    points, window = question.given_points, question.given_window
    return HandedPoints(
        points, window, question.degrees, y_up, question.within, scene.crs, scene.records
    )


def accept(handed: HandedPoints) -> SquareScene:
    """The largest square among another tab's points."""
    question = ask_anywhere(
        handed.points, handed.window, degrees=handed.degrees, within=handed.outline
    )
    return SquareScene(question, y_up=handed.y_up, crs=handed.crs, records=handed.records)
