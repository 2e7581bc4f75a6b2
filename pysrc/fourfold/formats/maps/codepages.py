"""The encoding of a .dbf file, from its .cpg file, its own bytes and its language byte."""

import codecs
import re
from collections.abc import Sequence
from encodings.aliases import aliases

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
