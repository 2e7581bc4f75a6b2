"""How a coloring is laid out: as a list, as lines, as a dict, in a table or in JSON."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from fourfold.core import InputError
from fourfold.formats.claims import Line, answer_lines, rows_of
from fourfold.formats.jsontext import looks_like_json, read_json
from fourfold.formats.maps.layer import Labels, labels_of_features, labels_of_table
from fourfold.formats.points.lines import BLANKS
from fourfold.formats.points.rows import Rows
from fourfold.maps.answers.keys import Keys

HEADER = re.compile(r'"?colou?rs?"?', re.IGNORECASE)
SERIES_KEYS = ("index", "id", "name", "node", "region")
NUMPY_SCALAR = re.compile(r"\bnp\.\w+\(([^()]*)\)")
LEAD, TAIL = r"\s*+(?:\w++\s*+[=:]\s*+)?", r"[\s.;?]*+"
LIST = re.compile(rf"{LEAD}[\[(]([^\[\]()]*)[\])]{TAIL}")
ATOM = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|[^"'\[\]{}:,\n]++)"""
MEMBER = re.compile(rf"\s*+({ATOM})\s*+:\s*+({ATOM})\s*+(?:,|(?=\}})|\Z)")
DICT = re.compile(rf"{LEAD}\{{((?:{MEMBER.pattern})+)\s*+\}}{TAIL}")
KEYED = re.compile(
    r"(?!(?:light|dark) \w+$)(.*?[^\s:=,;])([\s:=,;]++|(?<=\w)-(?=\w+$))"
    r"""(["']?(?:light |dark )?[^\s:=,;]*+)""",
    re.IGNORECASE,
)
FEATURE = re.compile(r'"type"\s*:\s*"Feature"')


class Entries(NamedTuple):
    """The colors as they were written, and any columns that say whose they are."""

    colors: list[Line]
    keys: Sequence[Keys] = ()


def read_entries(text: str, regions: int) -> Entries:
    """Take an answer apart, for a map of so many regions.

    >>> colors, (keys,) = read_entries("{2: red}", 3)
    >>> keys.cells, colors
    ([Line(number=1, text='2')], [Line(number=1, text='red')])
    """
    if looks_like_json(text) and not DICT.fullmatch(text):
        return _from_json(text)
    lines = answer_lines(NUMPY_SCALAR.sub(r"\1", text))
    body, top = "\n".join(line.text for line in lines), lines[0].number
    if listed := LIST.fullmatch(body):
        return _from_list(listed[1], top + body.count("\n", 0, listed.start(1)))
    if members := DICT.fullmatch(body):
        return _from_dict(members[1], top + body.count("\n", 0, members.start(1)))
    header, *rows = _written(lines)
    is_r_vector = header.text.strip() == '"x"' and len(rows) == regions
    if rows and (is_r_vector or HEADER.fullmatch(header.text.strip())):
        return _from_lines(lines[lines.index(header) + 1 :], regions)
    return _from_table(rows_of(lines)) or _from_lines(lines, regions)


def _written(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.text.strip()]


def _from_lines(lines: list[Line], regions: int) -> Entries:
    written = _written(lines)
    if len(written) == 1:
        return _from_list(written[0].text, written[0].number)
    if not (first := KEYED.fullmatch(written[0].text.strip().rstrip(",;"))):
        return Entries(lines)
    if HEADER.fullmatch(first[3]):
        return _from_pairs(written[1:])
    if 2 * len(written) == regions and re.fullmatch(r"\d+[\s,;]+\d+,?", written[0].text.strip()):
        raise written[0].refusal('one color a line, or a colon after the region, as in "3: 1"')
    return _from_pairs(written)


def _from_list(text: str, line: int) -> Entries:
    """A list, which may run over several lines. Its items may be pairs such as `3: red`."""
    has_keys = re.search(r"[:=]|\w-\w", text) is not None
    separator = next((mark for mark in ",;\t" if mark in text), "\n" if has_keys else None)
    items = []
    for item in text.split(separator):
        items.append(Line(line + item.rstrip().count("\n"), item.strip()))
        line += item.count("\n")
    return _from_pairs(_written(items)) if has_keys else Entries(items)


def _from_pairs(lines: list[Line]) -> Entries:
    """Lines such as `3: red`, `3. red` or `New York,red`."""
    keys, colors = [], []
    for line in lines:
        text = line.text.strip()
        if not (pair := KEYED.fullmatch(text.rstrip(",;")) or KEYED.fullmatch(text)):
            raise line.refusal('a region and its color, such as "3: red"')
        keys.append(Line(line.number, pair[1]))
        colors.append(Line(line.number, pair[3]))
    return Entries(colors, [Keys("any", keys)])


def _from_dict(text: str, line: int) -> Entries:
    """The members of a dict. A parser of JSON or of Python would hide a repeated key."""
    keys, colors, position = [], [], 0
    for member in MEMBER.finditer(text):
        line, position = line + text.count("\n", position, member.start(1)), member.start(1)
        key = re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), member[1])
        keys.append(Line(line, key))
        colors.append(Line(line, member[2]))
    return Entries(colors, [Keys("any", keys)])


def _from_table(table: Rows) -> Entries | None:
    """A table with a column headed "color", or a series as R and pandas write one."""
    written = list(table) if table.separator != BLANKS else []
    headers = ((place, _titles(row.cells, place)) for place, row in enumerate(written[:-1]))
    top, titles = next(((place, titles) for place, titles in headers if titles), (0, []))
    if not titles:
        return None
    color = next(filter(HEADER.fullmatch, titles))
    others = [title for title in titles if title != color]
    rows = {}
    for number, text, cells in written[top + 1 :]:
        if len(cells) > len(titles):
            raise Line(number, text).refusal(f"a row of {len(titles):,} cells")
        rows[number] = dict(zip(titles, cells))

    def column(title: str) -> list[Line]:
        return [Line(number, row.get(title, "")) for number, row in rows.items()]

    labels = labels_of_table(others, lambda t: [c.text for c in column(t)], [None] * len(rows))
    keys = [Keys("index", column(title)) for title in others if title.lower() == "index"]
    keys += _label_keys(labels, list(rows))
    return Entries(column(color), keys or [Keys("any", column(others[0]))])


def _titles(cells: list[str], place: int) -> list[str]:
    """The columns' titles, if this row is a header over colors and something else."""
    if place == 0 and len(cells) == 2:
        key, value = cells
        if not key or (key.lower() in SERIES_KEYS and value == "0"):
            return [key, "color"]
    is_color = [bool(HEADER.fullmatch(cell)) for cell in cells]
    return cells if any(is_color) and not all(is_color) else []


def _label_keys(labels: Labels, lines: Sequence[int]) -> list[Keys]:
    """The IDs and the names, picked out as they are in a map's own file."""
    ids = [Keys("id", [*map(Line, lines, labels.ids)])] if any(labels.ids) else []
    names = [Keys("name", [*map(Line, lines, labels.names)])] if labels.names != labels.ids else []
    return ids + names


def _from_json(text: str) -> Entries:
    """The `colors` of `fourfold color --json`, or the `color` of each GeoJSON feature."""
    fields = read_json(text)
    features: Any = fields.get("features")
    if (
        isinstance(features, list)
        and "color" in (labels := labels_of_features(features)).properties
    ):
        lines = [k for k, row in enumerate(text.split("\n"), 1) for _ in FEATURE.finditer(row)]
        lines = lines if len(lines) == len(features) else [1] * len(features)
        colors = (str((feature.get("properties") or {}).get("color")) for feature in features)
        return Entries([*map(Line, lines, colors)], _label_keys(labels, lines))
    if not isinstance(fields.get("colors"), list):
        raise InputError('line 1: the JSON needs a list of "colors", or features with a "color"')
    return Entries([Line(1, str(value)) for value in fields["colors"]])
