"""Rows that open with a word: in an edge list or an answer, or a name such as `#1` or `#ff0000`.

A table of words is cut into lines and cells as a table of points is. Only its separator is found
another way, since there may be no numbers to go by.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from fourfold.core import InputError
from fourfold.core.errors import quoted
from fourfold.formats.points.columns import UnclearColumns
from fourfold.formats.points.dialect import DECLARED, SAMPLE, Dialect, numbers_in
from fourfold.formats.points.lines import (
    BLANKS,
    SEPARATORS,
    Lines,
    cells_of,
    is_filled,
    lines_of,
    separator_of,
    worded_cells,
)

HASH_NAME = re.compile(r"\s*+#\S")


def with_hash_rows(lines: Lines, dialect: Dialect, columns: Sequence[str] | None) -> Lines:
    """The lines, with such names in quotes. Once one is a name, all below the header are."""
    if not (dialect.header or dialect.numeric or dialect.geometries):
        refuse_hash_rows(lines)
    try:
        chosen = dialect.choose(columns)
    except UnclearColumns:
        chosen = 1, 2
    if 0 in chosen:
        return lines
    below = 0 if dialect.header_at is None else dialect.header_at + 1
    named, has_rows = [], False
    for index, line in enumerate(lines.texts[below:], below):
        if not HASH_NAME.match(line):
            continue
        cells = cells_of(line, dialect.separator)
        fits = [numbers_in(cells[column : column + 1]) for column in chosen]
        if dialect.header_at is not None:
            named.append(index)
            has_rows |= any(fits) or _has_every_cell(line, dialect)
        elif all(fits) and len(cells) <= dialect.width:
            raise _unclear(lines, index)
    if not has_rows:
        return lines
    texts = lines.texts.copy()
    for index in named:
        texts[index] = _with_name_quoted(texts[index], dialect.separator)
    return Lines(texts, lines.numbers, lines.separator)


def refuse_hash_rows(lines: Lines) -> None:
    """For a file with no other rows: refuse a comment that is a name and two numbers."""
    for index, line in enumerate(lines.texts):
        splits = (cells_of(line, gap) for gap in SEPARATORS if HASH_NAME.match(line))
        if any(numbers_in(cells[1:3]) >= 2 for cells in splits):
            raise _unclear(lines, index)


def _has_every_cell(line: str, dialect: Dialect) -> bool:
    """Whether the line is cut as the rows are. Blanks would cut any remark so."""
    return dialect.separator != BLANKS and line.count(dialect.separator) == dialect.width - 1


def _unclear(lines: Lines, index: int) -> InputError:
    return InputError(
        f"line {lines.numbers[index]}: {quoted(lines.texts[index].strip())} may be a row or a"
        " comment; put its first cell in quotes to read it, or put a blank after # to skip it"
    )


def _with_name_quoted(line: str, separator: str) -> str:
    name, *rest = line.lstrip().split(None if separator == BLANKS else separator, 1)
    return separator.join(['"' + name.replace('"', '""') + '"', *rest])


class Row(NamedTuple):
    """A line's number in the file, its text, and its cells up to the last that is not empty."""

    number: int
    text: str
    cells: list[str]


class Rows:
    """The rows of a text, less empty ones and comments. With `hash_names`, `#1` opens a row.

    >>> [row.cells for row in Rows('sep=;\\n"Oak; old";New York\\n;\\n# the end')]
    [['Oak; old', 'New York']]
    """

    def __init__(self, text: str, hash_names: bool = False) -> None:
        self.lines, self._hash_names, self._above = lines_of(text), hash_names, 0
        sample = list(islice(self._filled(), SAMPLE))
        if sample and (declared := DECLARED.fullmatch(sample[0][1])):
            self.separator, self._above = declared[1], sample[0][0]
        else:
            self.separator = separator_of([line for _, line in sample])

    def __iter__(self) -> Iterator[Row]:
        for number, line in self._filled():
            if cells := worded_cells(line, self.separator):
                yield Row(number, line, cells)

    def _filled(self) -> Iterator[tuple[int, str]]:
        for number, line in islice(enumerate(self.lines.texts, 1), self._above, None):
            if is_filled(line) or (self._hash_names and HASH_NAME.match(line)):
                yield number, line
