"""A color for each region, in the map's order: as numbers or as names."""

import csv
import re
from typing import Any

from fourfold.formats.answers.common import Line, lines_of
from fourfold.formats.jsontext import looks_like_json, read_json
from fourfold.formats.text import counted
from fourfold.search import InputError

NAMES = re.compile(
    "(light|dark)?(blue|cyan|gray|green|salmon)|dark(red|orange|violet)|light(pink|yellow)"
    "|red|yellow|orange|purple|pink|brown|black|white|magenta|violet|indigo|teal|navy|lime"
    "|olive|maroon|gold|silver|beige|tan|turquoise|aqua|coral|crimson|lavender"
    "|#[0-9a-f]{6}|#[0-9a-f]{3}"
)
"""Each is also a color of SVG. Any other word may be a misspelling, so it is not a new color."""

BLANKS = {"", "-", "-1", "?", "_", ".", "null", "none", "blank"}
HEADER = re.compile(r"colou?rs?", re.IGNORECASE)
LIST = re.compile(r"\s*(?:\w+\s*[=:]\s*)?[\[(]([^\[\]()]*)[\])][\s.;?]*")
NUMBERED = re.compile(r"\s*(\d{1,9})(?:\s*[:=,;]|\s)(.*)")


def read_colors(text: str, regions: int) -> list[str | None]:
    """Each region's color in one spelling, or None where it has none or the list stops short.

    >>> read_colors("[Red, light blue, _]", 4)
    ['red', 'lightblue', None, None]
    """
    entries = _from_json(text) if looks_like_json(text) else _entries(text)
    written = [entry for entry in entries if entry.text.strip()]
    if len(written) == regions:  # so the blank lines are only spacing
        entries = written
    colors = [_color(entry) for entry in entries]
    given = [(entry, color) for entry, color in zip(entries, colors, strict=True) if color]
    for entry, color in given:
        if color.isdecimal() != given[0][1].isdecimal():
            raise entry.refusal(f"a {'name' if color.isdecimal() else 'number'}, as before")
    for entry, _ in given[-1:]:
        if any(colors[regions:]):
            sizes = f"{counted(len(colors), 'color')} for {counted(regions, 'region')}"
            raise InputError(f"line {entry.number}: there are {sizes}")
    return (colors + [None] * regions)[:regions]


def _color(entry: Line) -> str | None:
    word = re.sub(r"(?<=light)\s|(?<=dark)\s", "", entry.text.strip(" \t\xa0,;\"'").lower())
    word = word.replace("grey", "gray")
    if word in BLANKS:
        return None
    if number := re.fullmatch(r"\+?([0-9]{1,9})(\.0*)?", word):
        return str(int(number[1]))
    if NAMES.fullmatch(word) or re.fullmatch("[a-z]", word):
        return word
    raise entry.refusal("a color: a whole number, a letter, or a name such as red")


def _entries(text: str) -> list[Line]:
    lines = lines_of(text)
    if listed := LIST.fullmatch(text):
        return _items(listed[1], 1 + text.count("\n", 0, listed.start(1)))
    written = [line for line in lines if line.text.strip()]
    if (column := _column(lines[written[0].number - 1 :])) is not None:
        return column
    if len(written) == 1:
        return _items(written[0].text, written[0].number)
    return _without_numbers(written) or lines


def _items(text: str, line: int) -> list[Line]:
    """The items of a list, which may run over several lines."""
    items = []
    separator = next((mark for mark in ",;\t" if mark in text), None)
    for item in text.split(separator):
        items.append(Line(line + item.rstrip().count("\n"), item.strip()))
        line += item.count("\n")
    return items


def _column(lines: list[Line]) -> list[Line] | None:
    """The column headed "color", if this is a table with one."""
    separator = next((mark for mark in "\t;" if mark in lines[0].text), ",")
    rows = csv.reader((line.text for line in lines), delimiter=separator)
    try:
        places = [k for k, name in enumerate(next(rows)) if HEADER.fullmatch(name.strip())]
        if not places:
            return None
        cells = (row[places[0] : places[0] + 1] for row in rows)
        return [Line(lines[rows.line_num - 1].number, "".join(cell)) for cell in cells]
    except csv.Error:
        raise lines[rows.line_num - 1].refusal("a row of a table") from None


def _without_numbers(lines: list[Line]) -> list[Line]:
    """The colors of lines such as `3: red`, if the lines count up from 0 or from 1."""
    matches = [match for line in lines if (match := NUMBERED.fullmatch(line.text))]
    numbers = [int(match[1]) for match in matches]
    counts_up = any(numbers == list(range(first, first + len(lines))) for first in (0, 1))
    if not (counts_up and any(match[2].strip() for match in matches)):
        return []
    return [Line(line.number, match[2]) for line, match in zip(lines, matches, strict=True)]


def _from_json(text: str) -> list[Line]:
    """The `colors` of `fourfold color --json`, or the `color` of each GeoJSON feature."""
    fields = read_json(text)
    values: Any = fields.get("colors")
    if isinstance(features := fields.get("features"), list):
        tables = [each.get("properties") if isinstance(each, dict) else None for each in features]
        if all(isinstance(table, dict) and "color" in table for table in tables):
            values = [(table or {})["color"] for table in tables]
    if not isinstance(values, list):
        raise InputError('line 1: the JSON needs a list of "colors", or features with a "color"')
    return [Line(1, str(value)) for value in values]
