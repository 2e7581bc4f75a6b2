"""A tiling: as a picture in letters, or as the JSON that `fourfold tile` writes."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from fourfold.core import InputError
from fourfold.core.words import at, counted
from fourfold.formats.claims import Line, answer_lines
from fourfold.formats.jsontext import looks_like_json, read_json
from fourfold.formats.points.lines import BLANKS, separator_of, worded_cells
from fourfold.polyforms.lattice import SQUARE, Cell
from fourfold.polyforms.shapes import as_cells, extent

UNCOVERED = set(".-_· \xa0") | {""}


class Patch(NamedTuple):
    """Cells under one label. JSON's labels are names of pieces, and a picture's are any letters."""

    label: str
    cells: tuple[Cell, ...]
    is_named: bool


def read_patches(text: str, board: Sequence[Cell]) -> list[Patch]:
    """The pieces of a tiling. In a picture, each is a run of one letter, joined by edges.

    >>> read_patches("aa", [(0, 0), (1, 0)])
    [Patch(label='a', cells=((0, 0), (1, 0)), is_named=False)]
    """
    if looks_like_json(text) or text.lstrip().startswith("["):
        return _from_json(read_json(text))
    cells: dict[str, list[Cell]] = {}
    for cell, label in _labels([line for line in answer_lines(text) if line.text.strip()], board):
        cells.setdefault(label, []).append(cell)
    return [
        Patch(label, tuple(part), False) for label in cells for part in SQUARE.islands(cells[label])
    ]


def _labels(lines: list[Line], board: Sequence[Cell]) -> list[tuple[Cell, str]]:
    """Lay the picture on the board. It may leave out the empty rows and columns before it."""
    (right, bottom), (width, height) = extent(tuple(board)), extent(SQUARE.normalized(board))
    if len(lines) not in (height, bottom):
        sizes = f"{counted(len(lines), 'row')}, but the board has {height:,}"
        raise InputError(f"line {lines[-1].number}: the picture has {sizes}")
    rows = _rows(lines, (width, right))
    is_cropped = len(rows) == height and max(map(len, rows)) <= width
    left, top = right - width if is_cropped else 0, bottom - len(rows)
    for line, row in zip(lines, rows, strict=True):
        if not all(mark in UNCOVERED or mark.rstrip("'").isalnum() for mark in row):
            raise line.refusal("letters or digits, with . for no piece")
        if len(row) > right:
            raise line.refusal(f"a row of {counted(width, 'cell')}")
    marks = (((left + x, top + y), m) for y, row in enumerate(rows) for x, m in enumerate(row))
    return [(cell, mark) for cell, mark in marks if mark not in UNCOVERED]


def _rows(lines: list[Line], widths: tuple[int, int]) -> list[list[str]]:
    """Each row's marks: words, if every row has one for each column, and otherwise characters."""
    texts = [line.text for line in lines]
    if (separator := separator_of(texts)) != BLANKS:  # a spreadsheet leaves empty cells out
        cells = [worded_cells(text, separator) for text in texts]
        if max(map(len, cells)) in widths or texts[0].count(separator) + 1 in widths:
            return cells
    for rows in (
        [text.split() for text in texts],
        _aligned(texts),
        [text.split(" ") for text in texts],
    ):
        if any(width > 1 and all(len(row) == width for row in rows) for width in widths):
            return rows
    return [list(text.rstrip()) for text in texts]


def _aligned(texts: list[str]) -> list[list[str]]:
    """Rows cut apart wherever all of them have a space, so that a blank keeps its place.

    >>> _aligned(["1 1 10", "2   10"])
    [['1', '1', '10'], ['2', '', '10']]
    """
    ink = "".join(
        "#" if "".join(marks).strip() else " " for marks in zip_longest(*texts, fillvalue="")
    )
    columns = [slice(*run.span()) for run in re.finditer("#+", ink)]
    return [[text[column].strip() for column in columns] for text in texts]


def _from_json(value: Any) -> list[Patch]:
    entries = value.get("solution") if isinstance(value, dict) else value
    if not isinstance(entries, list):
        raise InputError('line 1: the JSON needs a "solution", which is a list of pieces')
    patches = []
    for index, entry in enumerate(entries):
        with at(f"entry {index} of the solution"):
            if not (isinstance(entry, dict) and "piece" in entry and entry.get("cells")):
                raise InputError('it needs a "piece" and some "cells"')
            cells = tuple(sorted(as_cells(entry["cells"])))
            patches.append(Patch(str(entry["piece"]), cells, True))
    return patches
