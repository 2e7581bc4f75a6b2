"""Where a student says that the empty circle is."""

import re
from typing import Any

from fourfold.core import InputError
from fourfold.core.words import at
from fourfold.formats.claims import FOOTER, Line, answer_lines, claims_none, rows_of
from fourfold.formats.jsontext import looks_like_json, read_json
from fourfold.geometry.numbers import exact
from fourfold.geometry.points import as_points
from fourfold.squares.answers import NUMBER, table_facts
from fourfold.squares.clearing.shapes import Circle
from fourfold.squares.question import as_length

FIELDS = {
    **dict.fromkeys(("x", "lon", "longitude"), "x"),
    **dict.fromkeys(("y", "lat", "latitude"), "y"),
    **dict.fromkeys(("r", "radius"), "radius"),
}
RADIUS = re.compile(rf"\b(?:radius|r)\b[\s=:]*+(?:of |is )?{NUMBER}")
CENTER = re.compile(rf"[(\[]\s*+{NUMBER}[\s,;]++{NUMBER}\s*+[)\]]")
# A y before its x, or a comma that may be a decimal mark.
DOUBTFUL = re.compile(r"\b(?:y|lat\w*)\b.*\b(?:x|lon\w*)\b|^(?=.*\d,\d)(?=.*\d[\s;]+[-+\d])")
FILLER = """
    a about an and around at center centered centre centred circle empty has is it its largest
    lat latitude lon longitude m meters metres of the with x y
"""
EXPECTED = 'a center and a radius, such as "10 20 5" or "radius 5 at (10, 20)"'


def read_circle(text: str, degrees: bool) -> Circle | None:
    """The circle that is claimed, or None for the claim that there is none."""
    if claims_none(text):
        return None
    if looks_like_json(text):
        fields = {name.lower(): value for name, value in read_json(text, str).items()}
        return _from_fields(1, fields, degrees)
    lines = [line for line in answer_lines(text) if line.text.strip()]
    lines = [line for line in lines if not FOOTER.match(line.text)] or lines
    if table := table_facts(rows_of(lines), FIELDS):
        return _from_fields(table[0], dict(table[1]), degrees)
    said = Line(lines[0].number, " ".join(line.text for line in lines))
    prose = said.text.lower().replace("−", "-")
    rest = CENTER.sub(" ", RADIUS.sub(" ", prose))
    centers = [number for pair in CENTER.findall(prose) for number in pair]
    numbers = [*centers, *re.findall(NUMBER, rest), *RADIUS.findall(prose)]
    words = re.findall(r"[^\W\d_]+", re.sub(NUMBER, " ", rest))
    if len(numbers) != 3 or DOUBTFUL.search(rest) or {*words} - {*FILLER.split()}:
        raise said.refusal(EXPECTED)
    with at(f"line {said.number}"):
        return as_circle(numbers[:2], numbers[2], degrees)


def as_circle(center: Any, radius: Any, degrees: bool) -> Circle:
    """A user's circle."""
    with at("the center"):
        x, y = as_points([center]).xy[0].tolist()
        if degrees and (abs(x) > 360 or abs(y) > 90):
            raise InputError("must be a longitude and a latitude")
    length = as_length(exact(radius, "the radius"), "the radius") or 0
    return Circle((x, y), float(length), unit="m" * degrees)


def _from_fields(line: int, given: dict[str, Any], degrees: bool) -> Circle:
    fields = {FIELDS.get(name, name): value for name, value in given.items()}
    with at(f"line {line}"):
        if "radius" not in fields or not ("center" in fields or {"x", "y"} <= fields.keys()):
            raise InputError('a circle needs "radius", and either "center" or "x" and "y"')
        center = fields["center"] if "center" in fields else (fields["x"], fields["y"])
        return as_circle(center, fields["radius"], degrees)
