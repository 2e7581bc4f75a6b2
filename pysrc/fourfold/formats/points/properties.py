"""What a table says of each point besides where it is."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from fourfold.geometry.points import FLOAT_DIGITS

NUMERAL = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?", re.ASCII)


class Properties:
    """The other cells of a row, by their columns' labels. No row is cut until one is asked for."""

    def __init__(self, labels: dict[int, str], rows: Callable[[], Iterable[list[str]]]) -> None:
        self._labels, self._rows = labels, rows

    def __call__(self, row: int) -> dict[str, Any]:
        return {label: values[row] for label, values in self._columns.items()}

    @cached_property
    def _columns(self) -> dict[str, list[Any]]:
        rows = list(self._rows()) if self._labels else []
        return {
            label: values_of([row[column] if column < len(row) else "" for row in rows])
            for column, label in self._labels.items()
        }


def values_of(cells: Sequence[str]) -> list[Any]:
    """A column as numbers if that loses nothing, and else as text. An empty cell is None.

    >>> values_of(["7", "", "2.5"]), values_of(["00123", "45678"])
    ([7, None, 2.5], ['00123', '45678'])
    """
    filled = set(cells) - {""}
    if all(NUMERAL.fullmatch(cell) and len(cell) <= FLOAT_DIGITS for cell in filled):
        numbers = {cell: float(cell) if "." in cell else int(cell) for cell in filled}
        if len(set(numbers.values())) == len(numbers):  # sections 1.1 and 1.10 are not the same
            return [numbers.get(cell) for cell in cells]
    return [cell or None for cell in cells]
