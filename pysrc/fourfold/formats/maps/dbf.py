"""The .dbf file of a shapefile: a dBASE table, whose cells are text of a fixed width.

A header of 32 bytes is followed by 32 more for each field, and then by the
rows. A row's first byte is `*` if it has been deleted.
"""

import codecs
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from encodings.aliases import aliases
from itertools import islice
from struct import unpack_from
from typing import Any, NamedTuple

from fourfold.core import InputError
from fourfold.core.words import counted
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
LANGUAGE_BYTES = {  # as dbfread and GDAL list them
    "cp437": "01 09 0B 0D 0F 11 15 18 19 1B",
    "cp737": "6A",
    "cp850": "02 0A 0E 10 12 14 16 1A 1D 25 37",
    "cp852": "1F 22 23 40 64 87",
    "cp857": "6B 88",
    "cp860": "24",
    "cp861": "67",
    "cp863": "1C 6C",
    "cp865": "08 17 66",
    "cp866": "26 65",
    "cp874": "50 7C",
    "cp932": "13 7B",
    "cp936": "4D 7A",
    "cp949": "4E 79",
    "cp950": "4F 78",
    "cp1250": "C8",
    "cp1251": "C9",
    "cp1252": "03 57 58 59",
    "cp1253": "CB",
    "cp1254": "CA",
    "cp1255": "7D",
    "cp1256": "7E",
    "cp1257": "CC",
    "mac_cyrillic": "96",
    "mac_greek": "98",
    "mac_latin2": "97",
    "mac_roman": "04",
}
BY_LANGUAGE = {byte: name for name, row in LANGUAGE_BYTES.items() for byte in bytes.fromhex(row)}
WESTERN = "cp1252"
WINDOWS_NUMBERS = {  # those that Python does not know as cpNUMBER
    "10000": "mac_roman", "10007": "mac_cyrillic", "20866": "koi8_r", "21866": "koi8_u",
    "20932": "euc_jp", "51932": "euc_jp", "51949": "cp949", "54936": "gb18030",
} | {str(28590 + part): f"iso8859_{part}" for part in range(1, 16)}  # fmt: skip
# Files with these labels are written on Windows, whose code pages have more letters.
SUPERSETS = {
    "big5": "cp950", "euc_kr": "cp949", "gb2312": "gbk", "shift_jis": "cp932", "tis-620": "cp874",
    "iso8859-1": WESTERN,
}  # fmt: skip


class Column(NamedTuple):
    """A column's type letter, and its place in a row."""

    kind: str
    start: int
    end: int


@dataclass(frozen=True)
class Attributes:
    """Rows of bytes, decoded a column at a time when one is wanted."""

    fields: dict[str, Column]
    rows: list[bytes]
    encoding: str = "utf-8"
    notes: tuple[str, ...] = ()

    def column(self, name: str) -> list[Any]:
        """A field's value in every row. The rows that a file has lost are empty, and come last."""
        kind, start, end = self.fields[name]
        cells = [row[start:end] for row in self.rows if row]
        return self._values(kind, cells) + [None] * (len(self.rows) - len(cells))

    def properties(self, row: int) -> dict[str, Any]:
        """Every field's value in a row."""
        return {
            name: self._values(kind, [self.rows[row][start:end]])[0] if self.rows[row] else None
            for name, (kind, start, end) in self.fields.items()
        }

    def _values(self, kind: str, cells: list[bytes]) -> list[Any]:
        if kind == "I":
            return [int.from_bytes(cell, "little", signed=True) for cell in cells]
        texts = [_text(cell, self.encoding) for cell in cells]
        convert = CONVERTERS.get(kind)
        return [convert(text.strip()) for text in texts] if convert else texts


def read_attributes(dbf: bytes, cpg: bytes, shapes: int) -> Attributes:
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
    return Attributes(fields, rows + [b""] * lost, encoding or WESTERN, tuple(notes))


def _foreign_cells(header: bytes, rows: list[bytes]) -> list[bytes]:
    """The fields' names, and a sample of the cells of text, that are not plain ASCII."""
    fields = _fields(header, "latin-1")
    spans = [slice(start, end) for kind, start, end in fields.values() if kind == "C"]
    sample = islice((row for row in rows if not row.isascii()), SAMPLED_ROWS)
    cells = [_trimmed(row[span]) for row in sample for span in spans]
    return [
        cell for cell in [name.encode("latin-1") for name in fields] + cells if not cell.isascii()
    ]


def _fields(header: bytes, encoding: str) -> dict[str, Column]:
    fields: dict[str, Column] = {}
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
        fields[name] = Column(chr(kind).upper(), start, start + width)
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


def encoding_of(cells: Sequence[bytes], cpg: bytes, language: int) -> str | None:
    """The encoding of a table, given its cells that are not ASCII. None if nothing tells it.

    UTF-8 is known by sight, since programs write it under any language byte,
    and call other things by its name.
    """
    named, marked = named_encoding(cpg), BY_LANGUAGE.get(language)
    if named not in (None, "utf-8", "ascii"):
        return named
    # Short words in some code pages pass for UTF-8 by chance. Western ones never do.
    spoiled = len(cells) // 2 if named or marked in (None, WESTERN) else 0
    return "utf-8" if sum(not _is_utf8(cell) for cell in cells) <= spoiled else marked


def named_encoding(cpg: bytes) -> str | None:
    """Python's name for what a .cpg file says.

    >>> [named_encoding(cpg) for cpg in (b"ANSI 1251", b"Big-5", b"88592", b"LDID/38", b"System")]
    ['cp1251', 'cp950', 'iso8859-2', 'cp866', None]
    """
    word = _bare(cpg[:80].decode("ascii", "ignore"))
    known = {_bare(name): codec for alias, codec in aliases.items() for name in (alias, codec)}
    if byte := re.fullmatch(r"ldid(\d+)", word):
        return BY_LANGUAGE.get(int(byte[1]))
    if page := re.fullmatch(r"(?:ansi|oem|windows|win|ms|dos|ibm|codepage|cp|iso)*(\d+)", word):
        word = "iso" + page[1] if page[1].startswith("8859") else "cp" + page[1]
        word = WINDOWS_NUMBERS.get(page[1], word)
    try:
        name = codecs.lookup(known.get(word) or word.replace("koi8", "koi8_")).name
        keeps_ascii = b"\\x1+a \xff".decode(name, "replace").startswith("\\x1+a ")
    except (LookupError, ValueError):
        return None
    return SUPERSETS.get(name, name) if keeps_ascii else None


def _bare(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


def _is_utf8(cell: bytes) -> bool:
    """A cell's fixed width may have cut its last letter in two."""
    try:
        return not codecs.getincrementaldecoder("utf-8")().decode(cell).isascii()
    except UnicodeDecodeError:
        return False
