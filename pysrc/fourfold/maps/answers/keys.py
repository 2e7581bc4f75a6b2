"""Which region each row of an answer is about, going by its index, ID or name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from fourfold.core import InputError
from fourfold.core.errors import quoted
from fourfold.formats.claims import Line, whole
from fourfold.formats.points.lines import made_plain
from fourfold.maps.regions import Map

Directory = dict[str, set[int]]
"""The regions that go by each key, under one way of naming them."""

DECORATION = re.compile(r"""['"\\]|^(?:region|tile|node|vertex)\s*(?=#?\d)|#(?=\d)""")


class Keys(NamedTuple):
    """A key for each row, and what the column's header says that they are."""

    kind: Literal["index", "id", "name", "any"]
    cells: Sequence[Line]


def match_rows(regions: Map, columns: Sequence[Keys]) -> list[int]:
    """The region of each row: the only one that all its keys fit.

    >>> states = Map([[1], [0]], None, names=("Ohio", "Iowa"))
    >>> match_rows(states, [Keys("any", [Line(1, "iowa")])])
    [1]
    """
    rows = list(zip(*(_candidates(regions, keys) for keys in columns)))
    in_order = all(region in fitting for region, row in enumerate(rows) for fitting in row)
    if in_order and len(rows) == len(regions.neighbors):  # even if some names are alike
        return list(range(len(rows)))
    lines: dict[int, int] = {}
    for row, cells in zip(rows, zip(*(keys.cells for keys in columns))):
        fitting = set.intersection(*sorted(row, key=len))
        if len(fitting) != 1:
            said = quoted(", ".join(cell.text for cell in cells))
            fault = "several regions: give an index" if fitting else "no single region"
            raise InputError(f"line {cells[0].number}: {said} fits {fault}")
        if (region := fitting.pop()) in lines:
            again = f"region {regions.label(region)} was already given on line {lines[region]}"
            raise InputError(f"line {cells[0].number}: {again}")
        lines[region] = cells[0].number
    return list(lines)


def _candidates(regions: Map, column: Keys) -> list[set[int]]:
    """The regions that each key may mean. One way of naming must do for the whole column."""
    keys, everyone = [plain_key(cell.text) for cell in column.cells], range(len(regions.neighbors))
    directories = [{**each, "": {*everyone}} for each in _directories(regions, column.kind, keys)]
    readings = [[each[key] for key in keys] for each in directories if each.keys() >= {*keys}]
    if not readings:
        closest = max(directories, key=lambda each: sum(key in each for key in keys))
        stranger = next(cell for cell, key in zip(column.cells, keys) if key not in closest)
        raise stranger.refusal("a region's index, ID or name")
    is_complete = len({*keys}) == len(everyone)
    if column.kind == "any" and is_complete and any(other != readings[0] for other in readings):
        raise InputError(
            f"line {column.cells[0].number}: these keys fit the regions in two ways: "
            'put them in a table, under the header "index", "id" or "name"'
        )
    return readings[0]


def _directories(regions: Map, kind: str, keys: Sequence[str]) -> list[Directory]:
    """The ways to name regions that suit a column, the likeliest first."""
    count = len(regions.neighbors)
    ids = [_directory(regions.ids)] if any(regions.ids) else []
    names = [_directory(map(regions.label, range(count)))] if any(regions.names) else []
    labels = names + ids if kind == "name" else ids + names
    from_0, from_1 = ({str(first + k): {k} for k in range(count)} for first in (0, 1))
    if kind == "index":
        return [from_0, from_1, *labels]
    if kind != "any" and labels and len(keys) < count:  # a mistyped ID must not pass for an index
        return labels
    counts_from_1 = {*keys} == {str(k + 1) for k in range(len(keys))}
    return [*labels, from_1] if counts_from_1 else [*labels, from_0, from_1]


def _directory(labels: Iterable[str]) -> Directory:
    directory: Directory = {}
    for region, label in enumerate(labels):
        directory.setdefault(plain_key(label), set()).add(region)
    return directory


def plain_key(key: str) -> str:
    """A key without what a spreadsheet or a writer may add or drop.

    >>> plain_key("01"), plain_key("Region 1."), plain_key("'=Texas")
    ('1', '1', '=texas')
    """
    word = DECORATION.sub("", unicodedata.normalize("NFC", made_plain(key)).strip().casefold())
    word = word.rstrip(" .)->") or word
    return whole(word) or word
