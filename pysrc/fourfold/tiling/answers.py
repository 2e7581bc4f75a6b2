"""A tiling: as a picture in letters, or as the JSON that `fourfold tile` writes."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product, zip_longest
from typing import Any, NamedTuple

from fourfold.core import InputError
from fourfold.core.words import at, counted
from fourfold.formats.claims import Line, answer_lines
from fourfold.formats.jsontext import looks_like_json, read_json
from fourfold.formats.points.lines import BLANKS, separator_of, worded_cells
from fourfold.polyforms.grids import CUBE, HEX, KING
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice
from fourfold.polyforms.pictures import slot_of
from fourfold.polyforms.shapes import as_cells, extent
from fourfold.tiling.pictures import Row, frame_of, layered

UNCOVERED = set(".-_· \xa0") | {""}


class Patch(NamedTuple):
    """Cells under one label. JSON's labels are names of pieces, and a picture's are any letters."""

    label: str
    cells: tuple[Cell, ...]
    is_named: bool


def read_patches(
    text: str,
    board: Sequence[Cell],
    lattice: Lattice = SQUARE,
    is_name: Callable[[str], bool] = lambda _: False,
) -> list[Patch]:
    """The pieces of a tiling. In a picture, each is a run of one letter or name, all joined.

    >>> read_patches("aa", [(0, 0), (1, 0)])
    [Patch(label='a', cells=((0, 0), (1, 0)), is_named=False)]
    """
    if looks_like_json(text) or text.lstrip().startswith("["):
        return _from_json(read_json(text), lattice)
    lines, cells = answer_lines(text), dict[str, list[Cell]]()
    if lattice in (SQUARE, KING):
        left, top = (min(0, *values) for values in zip(*board))
        slid = [(x - left, y - top) for x, y in board]
        found = _labels([line for line in lines if line.text.strip()], slid, is_name)
        labels: list[tuple[Cell, str]] = [((x + left, y + top), label) for (x, y), label in found]
    else:
        labels = list(_labels_by_rows(lines, board, lattice, is_name))
    for cell, label in labels:
        cells.setdefault(label, []).append(cell)
    runs = ((label, run) for label in cells for run in lattice.islands(cells[label]))
    return [Patch(label, tuple(run), False) for label, run in runs]


def _is_mark(text: str, is_name: Callable[[str], bool]) -> bool:
    return text in UNCOVERED or text.rstrip("'").isalnum() or is_name(text)


def _require_marks(line: Line, marks: Sequence[str], is_name: Callable[[str], bool]) -> None:
    if not all(_is_mark(mark, is_name) for mark in marks):
        raise line.refusal("letters or digits, with . for no piece")


def _labels_by_rows(
    lines: list[Line], board: Sequence[Cell], lattice: Lattice, is_name: Callable[[str], bool]
) -> Iterator[tuple[Cell, str]]:
    """Each row of the picture goes on the board's next row, however far it is indented."""
    slots = {slot_of(cell, lattice): cell for cell in board}
    layers, ys, columns = frame_of(slots, lattice)
    rows = [Row(number, 0, 0, text) for number, text in lines if text.strip()]
    if lattice is CUBE and len(rows) != len(layers) * len(ys):
        rows = sorted(layered(lines), key=lambda row: (row.z, row.y))
    if len(rows) != len(layers) * len(ys):
        wanted = f"{counted(len(layers), 'layer')} of " * (lattice is CUBE) + f"{len(ys):,}"
        sizes = f"{counted(len(rows), 'row')}, but the board has {wanted}"
        raise InputError(f"line {lines[-1].number}: the picture has {sizes}")
    for row, (z, y) in zip(rows, product(layers, ys), strict=True):
        places = [slots.get((z, y, x)) for x in columns if lattice is not HEX or (x - y) % 2 == 0]
        line = Line(row.line, row.text)
        marks = _laid_on(places, line, is_name)
        _require_marks(line, [mark for _, mark in marks], is_name)
        yield from marks


def _laid_on(
    places: list[Cell | None], line: Line, is_name: Callable[[str], bool]
) -> list[tuple[Cell, str]]:
    """A row marks every place, or those from its first cell to its last, or only its cells."""
    cells = [cell for cell in places if cell]
    inner = places[places.index(cells[0]) : places.index(cells[-1]) + 1] if cells else []
    words = line.text.replace(",", " ").split()
    for marks in [words] * all(_is_mark(word, is_name) for word in words) + [list("".join(words))]:
        undotted = [mark for mark in marks if mark != "."]
        for under, over in ((places, marks), (inner, marks), (cells, undotted)):
            inked = [(cell, mark) for cell, mark in zip(under, over) if mark not in UNCOVERED]
            if len(under) == len(over) and all(cell for cell, _ in inked):
                return [(cell, mark) for cell, mark in inked if cell]
    raise line.refusal(f"a row of {counted(len(cells), 'cell')}")


def _labels(
    lines: list[Line], board: Sequence[Cell], is_name: Callable[[str], bool]
) -> list[tuple[Cell, str]]:
    """Lay the picture on the board. It may leave out the empty rows and columns before it."""
    (right, bottom), (width, height) = extent(tuple(board)), extent(SQUARE.normalized(board))
    if len(lines) not in (height, bottom):
        sizes = f"{counted(len(lines), 'row')}, but the board has {height:,}"
        raise InputError(f"line {lines[-1].number}: the picture has {sizes}")
    is_column = width == 1 and any(is_name(line.text.strip()) for line in lines)
    rows = [[line.text.strip()] for line in lines] if is_column else _rows(lines, (width, right))
    is_cropped = len(rows) == height and max(map(len, rows)) <= width
    left, top = right - width if is_cropped else 0, bottom - len(rows)
    for line, row in zip(lines, rows, strict=True):
        _require_marks(line, row, is_name)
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


def _from_json(value: Any, lattice: Lattice) -> list[Patch]:
    entries = value.get("solution") if isinstance(value, dict) else value
    if not isinstance(entries, list):
        raise InputError('line 1: the JSON needs a "solution", which is a list of pieces')
    patches = []
    for index, entry in enumerate(entries):
        with at(f"entry {index} of the solution"):
            if not (isinstance(entry, dict) and "piece" in entry and entry.get("cells")):
                raise InputError('it needs a "piece" and some "cells"')
            cells = tuple(sorted(as_cells(entry["cells"], lattice)))
            patches.append(Patch(str(entry["piece"]), cells, True))
    return patches
