"""The .dbf file of a shapefile: a dBASE table, whose cells are text of a fixed width.

A header of 32 bytes is followed by 32 more for each field, and then by the
rows. A row's first byte is `*` if it has been deleted.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from itertools import islice
from struct import unpack_from
from typing import Any, NamedTuple

from fourfold.core import InputError
from fourfold.core.words import counted
from fourfold.formats.maps.codepages import WESTERN, encoding_of
from fourfold.formats.maps.verbatim import Typed

BLOCK = 32
END_OF_FIELDS = 0x0D
DELETED = b"*"
SAMPLED_ROWS = 1000  # of those that are not ASCII, to tell the encoding
UNMARKED = (
    "The .dbf file does not say how its text is encoded, so it was read as Windows-1252. "
    "If names look wrong, add a .cpg file that holds the code page, such as 1251 or 932."
)
JSON_DECIMAL = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
TRUTH = dict.fromkeys("TtYy", True) | dict.fromkeys("FfNn", False)


class Field(NamedTuple):
    """A column's type letter, and its place in a row."""

    kind: str
    start: int
    end: int


@dataclass(frozen=True)
class Table:
    """Rows of bytes, decoded a column at a time when one is wanted."""

    fields: dict[str, Field]
    rows: list[bytes]
    encoding: str = "utf-8"
    notes: tuple[str, ...] = ()

    def column(self, name: str) -> list[Any]:
        """A field's value in every row. The rows that a file has lost are empty, and come last."""
        kind, start, end = self.fields[name]
        cells = [row[start:end] for row in self.rows if row]
        return self._values(kind, cells) + [None] * (len(self.rows) - len(cells))

    def _values(self, kind: str, cells: list[bytes]) -> list[Any]:
        if kind == "I":
            return [int.from_bytes(cell, "little", signed=True) for cell in cells]
        texts = [_text(cell, self.encoding) for cell in cells]
        convert = CONVERTERS.get(kind)
        return [convert(text.strip()) for text in texts] if convert else texts


def read_table(dbf: bytes, cpg: bytes, shapes: int) -> Table:
    """The table in a .dbf file, with a row for each shape. A .cpg file may name its encoding."""
    promised, header, width = unpack_from("<IHH", dbf.ljust(BLOCK), 4)
    if len(dbf) < max(BLOCK, header):
        raise InputError("the .dbf file is cut off")
    if header < BLOCK or width == 0:
        raise InputError("the .dbf file has a damaged header")
    held = (len(dbf) - header) // width
    if shapes not in (promised, held):
        raise InputError(
            f"the .dbf file has {counted(promised, 'row')}, but the .shp file has "
            f"{counted(shapes, 'shape')}, so there is no telling which row is whose: "
            "export the map again, or open the .shp file without the .dbf"
        )
    rows = [
        dbf[header + row * width : header + (row + 1) * width] for row in range(min(held, shapes))
    ]
    encoding = encoding_of(_foreign_cells(dbf[:header], rows), cpg, dbf[29])
    fields = _fields(dbf[:header], encoding or WESTERN)
    if any(field.end > width for field in fields.values()):
        raise InputError("the .dbf file has fields wider than its rows")
    notes = [] if encoding else [UNMARKED]
    if lost := shapes - len(rows):
        notes.append(
            f"The .dbf file is cut off after {held:,} of its {counted(shapes, 'row')}, "
            "so the other regions have no names or properties."
        )
    return Table(fields, rows + [b""] * lost, encoding or WESTERN, tuple(notes))


def _foreign_cells(header: bytes, rows: list[bytes]) -> list[bytes]:
    """The fields' names, and a sample of the cells of text, that are not plain ASCII."""
    fields = _fields(header, "latin-1")
    spans = [slice(start, end) for kind, start, end in fields.values() if kind == "C"]
    sample = islice((row for row in rows if not row.isascii()), SAMPLED_ROWS)
    cells = [_trimmed(row[span]) for row in sample for span in spans]
    return [
        cell for cell in [name.encode("latin-1") for name in fields] + cells if not cell.isascii()
    ]


def _fields(header: bytes, encoding: str) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    start = 1
    for offset in range(BLOCK, len(header) - BLOCK + 1, BLOCK):
        if header[offset] == END_OF_FIELDS:
            break
        raw, kind, width = unpack_from("<11sB4xB", header, offset)
        name = stem = _text(raw, encoding)
        copy = 1
        while name in fields:  # names are cut to ten letters, so two can come out the same
            copy += 1
            name = f"{stem}_{copy}"
        fields[name] = Field(chr(kind).upper(), start, start + width)
        start += width
    return fields


def _trimmed(cell: bytes) -> bytes:
    return cell.partition(b"\0")[0].rstrip(b" ")


def _text(cell: bytes, encoding: str) -> str:
    return _trimmed(cell).decode(encoding, "replace")


def _number(text: str) -> float | None:
    """A number with all its digits. Blanks and asterisks stand for none."""
    text = text.replace(",", ".")
    try:
        if not text.lstrip("+-").isdigit():
            return Typed(text) if JSON_DECIMAL.fullmatch(text) else _finite(float(text))
        return int(text)
    except ValueError:
        return None


def _finite(number: float) -> float | None:
    return number if number - number == 0 else None


def _truth(text: str) -> bool | None:
    return TRUTH.get(text)


def _date(text: str) -> str | None:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        return text if text.strip("0") else None


CONVERTERS: dict[str, Callable[[str], Any]] = {"N": _number, "F": _number, "D": _date, "L": _truth}
