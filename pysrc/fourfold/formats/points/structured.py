"""Points in JSON: pairs, records, columns, or GeoJSON."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import isfinite
from typing import Any

from fourfold.core import InputError, Progress, Search
from fourfold.core.errors import quoted
from fourfold.core.words import at, counted
from fourfold.formats.jsontext import as_typed, read_json
from fourfold.formats.points.columns import (
    PointsFile,
    are_degrees,
    choice_notes,
    choose_columns,
    labels_of,
    named_pairs,
    names_degrees,
    require_on_globe,
)
from fourfold.formats.points.dialect import SAMPLE, WIDEST
from fourfold.formats.points.lines import BLOCK, READING
from fourfold.formats.points.spelling import PLAIN
from fourfold.geometry.points import as_points

OPENING = re.compile(
    r'\s*+(?:(?:\[\s*+)?\{\s*+["}]|\[\s*+(?:\]|\[\s*+(?:[\[\]]|[^\s,\]]*+\s*+[,\]])))'
)
NEXT_RECORD = re.compile(r"\}(?=[ \t]*+\n\s*+\{)")
REMARK = r"[ \t]*+(?:#|//|```).*+"
PREAMBLE = re.compile(rf"(?:{REMARK}|\n)*+")
MEMBERS = {"FeatureCollection": "features", "GeometryCollection": "geometries"}
NUMBERS = (int, float, Decimal)


def is_json(text: str) -> bool:
    preamble = PREAMBLE.match(text)
    return OPENING.match(text, preamble.end() if preamble else 0) is not None


def read_structured(text: str, columns: Sequence[str] | None, flat: bool) -> Search[PointsFile]:
    """The points of a JSON text, or of one with an object on each line."""
    text = re.sub(rf"(?m)^{REMARK}", "", text)
    if text.lstrip().startswith("{") and NEXT_RECORD.search(text):
        text = "[" + NEXT_RECORD.sub("},", text) + "]"
    value = read_json(text, as_typed)
    items = value if isinstance(value, list) else [value]
    if items and _is_geojson(items[0]):
        return (yield from _read_geojson(items, flat))
    rows = value if isinstance(value, list) else _rows_within(value)
    return (yield from _read_rows(rows, columns, flat))


def _is_geojson(value: Any) -> bool:
    holders = ("features", "geometries", "geometry", "coordinates")
    return isinstance(value, dict) and "type" in value and any(key in value for key in holders)


def _rows_within(fields: dict[str, Any]) -> list[Any]:
    """The rows of an object: a list of them, a list for each column, a pandas frame, or itself."""
    lists = {name: value for name, value in fields.items() if isinstance(value, list)}
    if "points" in lists:
        return lists["points"]
    if named_pairs(list(lists)):
        if len({len(column) for column in lists.values()}) > 1:
            raise InputError("the lists of coordinates differ in length")
        return [dict(zip(lists, row)) for row in zip(*lists.values())]
    if "columns" in lists and "data" in lists:
        return [_with_names(lists["columns"], row) for row in lists["data"]]
    if _is_frame(fields):
        labels = dict.fromkeys(label for column in fields.values() for label in column)
        return [{name: column.get(label) for name, column in fields.items()} for label in labels]
    if fields and all(isinstance(row, dict) and named_pairs(list(row)) for row in fields.values()):
        return list(fields.values())
    if named_pairs(list(fields)):
        return [fields]
    if len(lists) != 1:
        raise InputError('expected a list of points, such as [[1, 2]] or [{"x": 1, "y": 2}]')
    return next(iter(lists.values()))


def _is_frame(fields: dict[str, Any]) -> bool:
    """Whether each field is a column that maps row labels to values, as pandas saves it."""
    columns = list(fields.values())
    if not 2 <= len(columns) <= WIDEST or not all(isinstance(each, dict) for each in columns):
        return False
    return bool(named_pairs(list(fields))) or all(map(str.isdecimal, columns[0]))


def _with_names(names: list[Any], row: Any) -> Any:
    fits = isinstance(row, list) and len(row) == len(names)
    return dict(zip(map(str, names), row)) if fits else row


def _read_rows(rows: list[Any], columns: Sequence[str] | None, flat: bool) -> Search[PointsFile]:
    if not rows:
        return PointsFile(as_points([]))
    first = rows[0]
    if not isinstance(first, list | dict) or not 2 <= len(first) <= WIDEST:
        raise InputError(f"point 0 must be a pair of numbers, not {quoted(first)}")
    keys: list[Any] = list(first) if isinstance(first, dict) else list(range(len(first)))
    header = keys if isinstance(first, dict) else []
    numeric = [
        column
        for column, key in enumerate(keys)
        if any(_is_number(_cell(row, key, len(keys))) for row in rows[:SAMPLE])
    ]
    x, y = choose_columns(header, len(keys), numeric, columns)
    pairs, placed = [], []
    for index, row in enumerate(rows):
        if index % BLOCK == 0:
            yield Progress(READING, index / len(rows))
        pair = _cell(row, keys[x], len(keys)), _cell(row, keys[y], len(keys))
        if _is_number(pair[0]) and _is_number(pair[1]):
            pairs.append(pair)
            placed.append(index)
        elif not (isinstance(row, dict) and all(row.get(keys[i], 0) in (None, "") for i in (x, y))):
            raise InputError(f"point {index} must have numbers x and y, not {quoted(row)}")
    points, labels = as_points(pairs), labels_of(header, len(keys))
    if degrees := not flat and names_degrees(labels[x], labels[y]):
        require_on_globe(points, lambda point: f"point {placed[point]}")

    def properties(row: int) -> dict[str, Any]:
        cells = rows[row] if header else dict(zip(labels, rows[row]))
        axes = (keys[x], keys[y]) if header else (labels[x], labels[y])
        return {name: _plain(value) for name, value in cells.items() if name not in axes}

    notes = (*choice_notes(labels, x, y), *unplaced_notes(len(rows) - len(placed), "row"))
    chosen = labels[x], labels[y]
    return PointsFile(
        points, notes, labels, chosen, degrees=degrees, rows=placed, properties=properties
    )


def unplaced_notes(count: int, noun: str) -> list[str]:
    return [f"Skipped {counted(count, noun)} with no position."] if count else []


def _plain(value: Any) -> Any:
    """The value as `json` can write it: only coordinates need more digits than a float has."""
    if isinstance(value, dict):
        return {name: _plain(each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    value = float(value) if isinstance(value, Decimal) else value
    return None if isinstance(value, float) and not isfinite(value) else value


def _cell(row: Any, key: str | int, width: int) -> Any:
    if isinstance(row, dict):
        return row.get(key)
    return (
        row[key] if isinstance(row, list) and isinstance(key, int) and len(row) == width else None
    )


def _is_number(value: Any) -> bool:
    return type(value) in NUMBERS or (isinstance(value, str) and bool(PLAIN["."].fullmatch(value)))


def _read_geojson(items: list[Any], flat: bool) -> Search[PointsFile]:
    crs = _plain(items[0].get("crs"))
    if len(items) == 1 and items[0]["type"] == "FeatureCollection":
        items = _list_in(items[0], "features")
    positions, rows, unplaced = [], [], 0
    for index, item in enumerate(items):
        if index % BLOCK == 0:
            yield Progress(READING, index / len(items))
        with at(f"feature {index}"):
            found = list(_positions(item))
        positions += found
        rows += [index] * len(found)
        unplaced += not found
    notes = unplaced_notes(unplaced, "feature")
    if any(len(position) > 2 for position in positions):
        notes.append("Left out the heights.")
    points = as_points([position[:2] for position in positions])
    if degrees := not flat and are_degrees(points, crs):
        require_on_globe(points, lambda point: f"feature {rows[point]}")

    def properties(row: int) -> dict[str, Any]:
        own = _plain(items[row].get("properties"))
        return own if isinstance(own, dict) else {}

    return PointsFile(
        points,
        tuple(notes),
        is_geojson=True,
        degrees=degrees,
        crs=crs,
        rows=rows,
        properties=properties,
    )


def _positions(item: Any) -> Iterator[list[Any]]:
    waiting = [item]
    while waiting:
        item = waiting.pop()
        kind = str(item.get("type")) if isinstance(item, dict) else None
        if kind == "Feature":
            waiting += [item["geometry"]] if item.get("geometry") is not None else []
        elif kind in MEMBERS:
            waiting += reversed(_list_in(item, MEMBERS[kind]))
        elif kind == "MultiPoint":
            yield from map(_position, _list_in(item, "coordinates"))
        elif kind == "Point":
            yield _position(item.get("coordinates"))
        else:
            raise InputError(f"expected a Point or MultiPoint, not {quoted(kind or item)}")


def _list_in(item: dict[str, Any], name: str) -> list[Any]:
    if not isinstance(value := item.get(name), list):
        raise InputError(f"{name} must be a list, not {quoted(value)}")
    return value


def _position(value: Any) -> list[Any]:
    if not isinstance(value, list) or len(value) < 2 or not all(map(_is_number, value[:2])):
        raise InputError(f"coordinates must be two numbers, not {quoted(value)}")
    return value
