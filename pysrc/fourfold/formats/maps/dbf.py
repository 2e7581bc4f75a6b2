"""The .dbf file of a shapefile: a dBASE table, whose cells are text of a fixed width.

A header of 32 bytes is followed by 32 more for each field, and then by the
rows. A row's first byte is `*` if it has been deleted.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from struct import unpack_from
from typing import Any, NamedTuple

from fourfold.formats.maps.verbatim import Typed
from fourfold.search import InputError

BLOCK = 32
END_OF_FIELDS = 0x0D
DELETED = ord("*")
CODE_PAGES = {  # by the header's "language driver" byte
    0x13: "cp932", 0x4D: "cp936", 0x4E: "cp949", 0x4F: "cp950", 0x65: "cp866",
    0xC8: "cp1250", 0xC9: "cp1251", 0xCA: "cp1254", 0xCB: "cp1253",
}  # fmt: skip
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

    def column(self, name: str) -> list[Any]:
        """A field's value in every row."""
        kind, start, end = self.fields[name]
        cells = [row[start:end] for row in self.rows]
        if kind == "I":
            return [int.from_bytes(cell, "little", signed=True) for cell in cells]
        texts = [_text(cell, self.encoding) for cell in cells]
        convert = CONVERTERS.get(kind)
        return [convert(text.strip()) for text in texts] if convert else texts


def read_table(dbf: bytes, cpg: bytes = b"") -> Table:
    """The table in a .dbf file. The .cpg file, if there is one, names its encoding."""
    if len(dbf) < BLOCK:
        raise InputError("the .dbf file is cut off")
    count, header, width = unpack_from("<IHH", dbf, 4)
    if header < BLOCK or width == 0:
        raise InputError("the .dbf file has a damaged header")
    end = header + count * width
    if end > len(dbf):
        raise InputError(f"feature {max(0, len(dbf) - header) // width}: the .dbf file is cut off")
    encoding = _named_encoding(cpg) or _guessed_encoding(dbf[header:end], dbf[29])
    fields = _fields(dbf[:header], encoding)
    if any(field.end > width for field in fields.values()):
        raise InputError("the .dbf file has fields wider than its rows")
    return Table(fields, [dbf[row : row + width] for row in range(header, end, width)], encoding)


def row_count(dbf: bytes) -> int:
    """How many rows the header promises."""
    return int.from_bytes(dbf[4:8], "little")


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


def _named_encoding(cpg: bytes) -> str | None:
    """Python's name for what a .cpg file calls `UTF-8`, `ANSI 1251`, `88591` or the like."""
    name = re.sub(r"^(ansi|oem|windows)\W*", "", cpg[:40].decode("ascii", "ignore").strip().lower())
    if name.isdigit():
        name = f"iso8859-{name[4:]}" if name.startswith("8859") else f"cp{name}"
    name = re.sub(r"^8859", "iso8859", name)
    try:
        return name if b"\\x1+a \xff".decode(name, "replace").startswith("\\x1+a ") else None
    except (LookupError, ValueError):
        return None


def _guessed_encoding(rows: bytes, driver: int) -> str:
    """UTF-8 if nearly all of what is not ASCII reads as such: a cell may cut a letter in two."""
    text = rows.decode("utf-8", "replace")
    foreign = len(text) - len(text.encode("ascii", "ignore"))
    if text.count("\ufffd") <= foreign // 4:
        return "utf-8"
    return _named_encoding(CODE_PAGES.get(driver, "").encode()) or "cp1252"


def _text(cell: bytes, encoding: str) -> str:
    return cell.partition(b"\0")[0].rstrip(b" ").decode(encoding, "replace")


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
