"""The rows of a table, a block at a time.

numpy reads a block that is clean. Any other is read line by line, which takes every
spelling and names a fault. The quick way accepts nothing that the careful way refuses.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, Search, limits
from fourfold.core.errors import quoted
from fourfold.core.words import counted
from fourfold.formats.points.columns import (
    PointsFile,
    Properties,
    are_degrees,
    choice_notes,
    labels_of,
    named_pairs,
    names_degrees,
    require_on_globe,
)
from fourfold.formats.points.dialect import SAMPLE, Dialect, dialect_of
from fourfold.formats.points.digits import Block, block_of, joined, may_be_long
from fourfold.formats.points.lines import (
    BLANKS,
    BLOCK,
    COMMENT,
    COMMENT_MARKS,
    EMPTY,
    Lines,
    cells_of,
    has_stray_quote,
    is_filled,
    lines_of,
    worded_cells,
)
from fourfold.formats.points.records import tabulated, unbracketed
from fourfold.formats.points.rows import refuse_hash_rows, with_hash_rows
from fourfold.formats.points.spelling import (
    Spelling,
    coordinates_of,
    crs_of,
    is_number,
    may_group_thousands,
    spelling_of,
    two_meanings,
)
from fourfold.geometry.points import Points

CELL = 32  # bytes that the quick way keeps of a number
SAFE_SIZES = 10.0 ** (CELL - limits.DIGITS), 10.0 ** (limits.DIGITS - 1)
SUMMARY = re.compile(r"(?:grand |sub)?totals?:?|(?:sum|summe|gesamt|average|mean):?", re.I)
NO_VALUE = {"", "NA", "NULL", "null", "\\N", "POINT EMPTY"}  # as R and databases save an empty cell
DIGIT = re.compile(r"\d")
UNDERFLOW = re.compile(r"-\d{3}(?<=[eE]-\d{3})")


def read_table(text: str, columns: Sequence[str] | None, flat: bool) -> Search[PointsFile]:
    """The points of a text with one on each row."""
    lines = yield from tabulated(lines_of(text))
    lines = yield from unbracketed(lines)
    if next(lines.filled(), None) is None:
        refuse_hash_rows(lines)
        return PointsFile(joined([]), tuple(_comment_notes(text, lines)))
    dialect = dialect_of(lines)
    if _has_comments(text) and (named := with_hash_rows(lines, dialect, columns)) is not lines:
        lines, dialect = named, dialect_of(named)
        notes = ["Read the lines that start with # and a name as rows."]
    else:
        notes = []
    x, y = dialect.choose(columns)
    spelling = _spelling(text, lines, dialect, (x, y))
    table = Table(lines, dialect, x, y, spelling)
    points = yield from table.points()
    _refuse_summary(lines, dialect)
    if not len(points):
        _refuse_unread(lines, dialect, (x, y))
    labels = labels_of(dialect.header, dialect.width)
    notes += _comment_notes(text, lines)
    notes += _opening_notes(lines, dialect, len(points)) + choice_notes(labels, x, y)
    if spelling.mark == ",":
        notes.append("Read commas as decimal marks.")
    elif not names_degrees(labels[x], labels[y]):
        notes += _thousands_notes(table)
    if table.unplaced:
        first = table.line_of(table.unplaced[0])
        where = f"line {first}" if len(table.unplaced) == 1 else f"the first is line {first}"
        notes.append(f"Skipped {counted(len(table.unplaced), 'row')} with no position ({where}).")
    rows = placed_rows(len(points), table.unplaced)
    crs = crs_of(table.cells_at(table.index_of(rows[0]))[x]) if x == y and rows else None
    degrees = not flat and (
        are_degrees(points, crs) if crs else names_degrees(labels[x], labels[y])
    )
    if degrees:
        otherwise = "" if crs else "name the columns x and y, or "
        require_on_globe(points, lambda point: f"line {table.line_of(rows[point])}", otherwise)
    others = {column: label for column, label in enumerate(labels) if column not in (x, y)}
    return PointsFile(
        points,
        tuple(notes),
        labels,
        (labels[x], labels[y]),
        degrees=degrees,
        crs=crs,
        rows=rows,
        properties=Properties(others, lambda: map(table.cells_at, table.rows())),
    )


def placed_rows(count: int, unplaced: Sequence[int]) -> Sequence[int]:
    """The rows of so many points, if some rows among them gave none.

    >>> placed_rows(3, [0, 2])
    [1, 3, 4]
    """
    rows = range(count + len(unplaced))
    return list(filterfalse(set(unplaced).__contains__, rows)) if unplaced else rows


def _spelling(text: str, lines: Lines, dialect: Dialect, chosen: tuple[int, int]) -> Spelling:
    if "," not in text or chosen[0] == chosen[1]:
        return Spelling()
    stop = dialect.start + SAMPLE if dialect.separator == "," else None
    rows = (cells_of(lines.texts[i], dialect.separator) for i in lines.filled(dialect.start, stop))
    cells = (row[column] for row in rows for column in chosen if column < len(row))
    return spelling_of(cells, dialect.separator, enough=10 * SAMPLE)


def _thousands_notes(table: "Table") -> list[str]:
    """Spreadsheets that write 1.300 for 1300 separate cells by semicolons, or by tabs."""
    if table.dialect.separator not in ";\t":
        return []
    cells = {
        cell: table.lines.numbers[index]
        for index in reversed(list(islice(table.rows(), 10 * SAMPLE)))
        for column, cell in enumerate(table.cells_at(index))
        if column in (table.x, table.y) and cell not in NO_VALUE
    }
    doubtful = sorted(may_group_thousands(cells), key=cells.__getitem__)
    # Whoever writes 1.300 for 1.3 writes 10.000 for 10.
    if len(doubtful) < len(cells) and (padded := [c for c in doubtful if c.endswith("0")]):
        raise InputError(f"line {cells[padded[0]]}: {two_meanings(padded[0], '.')}")
    if doubtful and table.dialect.separator == ";":
        return [f"Read {doubtful[0]} as a decimal. If its point groups thousands, leave that out."]
    return []


def _refuse_summary(lines: Lines, dialect: Dialect) -> None:
    """A spreadsheet's row of totals would pass for a point."""
    for index in lines.filled(max(dialect.start, len(lines.texts) - SAMPLE)):
        for cell in filter(SUMMARY.fullmatch, cells_of(lines.texts[index], dialect.separator)[:2]):
            raise InputError(
                f"line {lines.numbers[index]}: {quoted(cell)} looks like a summary, not a point;"
                " remove the row or rename it"
            )


def _refuse_unread(lines: Lines, dialect: Dialect, chosen: tuple[int, int]) -> None:
    """A file that gave no point may have no digits in its titles or its names for x and y."""
    suspects = {index: lines.texts[index] for index in dialect.titles}
    if dialect.header_at is not None:
        names = (name for column, name in enumerate(dialect.header) if column in chosen)
        suspects[dialect.header_at] = "".join(names)
    for index in sorted(suspects):
        if DIGIT.search(suspects[index]):
            raise InputError(
                f"line {lines.numbers[index]}: expected two numbers, x and y,"
                f" not {quoted(lines.texts[index].strip())}"
            )
    refuse_hash_rows(lines)


def _has_comments(text: str) -> bool:
    return any(mark[0] in text and mark in text for mark in COMMENT_MARKS)


def _comment_notes(text: str, lines: Lines) -> list[str]:
    return lines.comment_notes() if _has_comments(text) else []


def _opening_notes(lines: Lines, dialect: Dialect, found: int) -> list[str]:
    notes = lines.title_notes(dialect.titles, "points")
    if (
        dialect.header
        and dialect.width == 2
        and not (named_pairs(dialect.header) or dialect.geometries)
    ):
        notes.append(f"Took {' and '.join(map(quoted, dialect.header))} as the header.")
    if not dialect.header and lines.texts[dialect.start : dialect.start + 1] == ["0,1"]:
        number = lines.numbers[dialect.start]
        notes.append(f"Took line {number} as the point (0, 1). If it is pandas' header, remove it.")
    if dialect.count:
        index, promised = dialect.count
        if promised != found:
            raise InputError(
                f"line {lines.numbers[index]}: {promised} looks like a count, but the file has"
                f" {counted(found, 'point')}; correct the line or remove it"
            )
        notes.append(f"Took line {lines.numbers[index]} as the count of points.")
    return notes


@dataclass(frozen=True)
class Table:
    """Lines, and all that it takes to read points from them."""

    lines: Lines
    dialect: Dialect
    x: int
    y: int
    spelling: Spelling
    unplaced: list[int] = field(default_factory=list)  # the rows found to have no coordinates

    def rows(self, start: int = 0, stop: int | None = None) -> Iterator[int]:
        """The index of each row's line. A row of empty cells counts, and a blank line does not."""
        for index in range(len(self.lines.texts))[max(start, self.dialect.start) : stop]:
            line = self.lines.texts[index]
            if is_filled(line) or (
                self.dialect.separator in line.strip() and EMPTY.fullmatch(line)
            ):
                yield index

    def index_of(self, row: int) -> int:
        return next(islice(self.rows(), row, None))

    def line_of(self, row: int) -> int:
        return self.lines.numbers[self.index_of(row)]

    def cells_at(self, index: int) -> list[str]:
        return worded_cells(self.lines.texts[index], self.dialect.separator)

    def points(self) -> Search[Points]:
        blocks, count = [], 0
        for start in range(self.dialect.start, len(self.lines.texts), BLOCK):
            yield self.lines.progress(start)
            blocks.append(self._quickly(start) or self._carefully(start, count))
            count += len(blocks[-1].xy)
            if count > limits.POINTS:
                raise InputError(f"there are more points than the limit of {limits.POINTS:,}")
        return joined(blocks)

    def _quickly(self, start: int) -> Block | None:
        if self.x == self.y:
            return None
        rows = list(filter(None, self.lines.texts[start : start + BLOCK]))
        text = "\n".join(rows)
        if self.spelling.mark == ",":
            if self.dialect.separator == ",":
                return None
            text = text.replace(".", "?").replace(",", ".")
            rows = text.split("\n")
        if _has_comments(text):
            rows = [row for row in rows if not COMMENT.match(row)]
        if not any(map(str.strip, rows)) or has_stray_quote(text, self.dialect.separator):
            return None
        try:
            xy = self._load(rows, "f8")
            cells = self._load(rows, f"S{CELL}") if may_be_long(text) else None
        except (ValueError, TypeError):
            return None
        sizes = np.abs(xy[xy != 0])
        in_range = ((SAFE_SIZES[0] < sizes) & (sizes < SAFE_SIZES[1])).all()
        is_cut = cells is not None and cells.view(np.uint8)[:, CELL - 1 :: CELL].any()
        underflows = len(sizes) < xy.size and UNDERFLOW.search(text)
        if len(xy) != len(rows) or not in_range or is_cut or underflows:
            return None
        return block_of(xy, cells)

    def _load(self, rows: list[str], kind: str) -> NDArray[Any]:
        """The x and y columns. Every column gets a field, so that numpy checks each row's width."""
        separator, width = self.dialect.separator, self.dialect.width
        kinds = [kind if column in (self.x, self.y) else "U1" for column in range(width)]
        trails = separator != BLANKS and len(rows[0].split(separator)) == width + 1
        trails = trails and rows[0].endswith(separator)
        table = np.loadtxt(
            rows,
            dtype=np.dtype(",".join(kinds + ["U1"] * trails)),
            delimiter=None if separator == BLANKS else separator,
            comments=None,
            quotechar='"',
            ndmin=1,
        )
        if trails and (table[f"f{width}"] != "").any():
            raise ValueError("a row is too wide")
        return np.stack([table[f"f{self.x}"], table[f"f{self.y}"]], axis=1)

    def _carefully(self, start: int, points_above: int) -> Block:
        pairs = []
        first_row = points_above + len(self.unplaced)
        for row, index in enumerate(self.rows(start, start + BLOCK), first_row):
            try:
                pair = self._pair(self.lines.texts[index])
            except InputError as error:
                raise InputError(
                    f"line {self.lines.numbers[index]}: {error}{self._hint(index)}"
                ) from None
            if pair:
                pairs.append(pair)
            else:
                self.unplaced.append(row)
        xy = np.array([(float(x), float(y)) for x, y in pairs], dtype=np.float64).reshape(-1, 2)
        return block_of(xy, np.array(pairs, dtype=np.bytes_) if pairs else None)

    def _pair(self, line: str) -> tuple[str, str] | None:
        """The row's x and y, or None if it leaves both empty."""
        dialect = self.dialect
        cells = cells_of(line, dialect.separator)
        if EMPTY.fullmatch(line):
            return None
        least = max(self.x, self.y, *dialect.numeric) + 1
        is_short = len(cells) < least and not self._ends_in_empty_cells(line, least)
        if is_short or (len(cells) > dialect.width and not self._ends_in_words(cells, least)):
            wanted = "two numbers, x and y" if dialect.width == 2 else f"{dialect.width} columns"
            raise InputError(f"expected {wanted}, not {quoted(line.strip())}")
        cells += [""] * (least - len(cells))
        if cells[self.x] in NO_VALUE and cells[self.y] in NO_VALUE:
            return None
        x, y = coordinates_of(cells[self.x]) if self.x == self.y else (cells[self.x], cells[self.y])
        return self.spelling.plain(x, "x"), self.spelling.plain(y, "y")

    def _ends_in_empty_cells(self, line: str, least: int) -> bool:
        separator = self.dialect.separator
        return separator != BLANKS and len(cells_of(f"{line}{separator}end", separator)) > least

    def _ends_in_words(self, cells: list[str], least: int) -> bool:
        """Whether the extra cells are only a name with blanks in it, after the numbers."""
        has_name = self.dialect.separator == BLANKS and least < self.dialect.width
        return has_name and not is_number(cells[least])

    def _hint(self, index: int) -> str:
        may_be_title = index == self.dialect.start and not self.dialect.header
        has_words = re.search(r"[^\W\d_]{3}", self.lines.texts[index])
        return "; if this line is a title, start it with #" if may_be_title and has_words else ""
