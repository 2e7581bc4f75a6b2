"""A table whose cells may be words: an edge list, or an answer saved from a spreadsheet.

It is cut into lines and cells as a table of points is. Only its separator is found
another way, since there may be no numbers to go by.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from fourfold.formats.points.dialect import DECLARED, SAMPLE
from fourfold.formats.points.hashes import HASH_NAME
from fourfold.formats.points.lines import is_filled, lines_of, separator_of, worded_cells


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
