"""Bytes into text, and text into lines, however the file was saved."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal

from fourfold.search import InputError, limits

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
BINARY = bytes(code for code in range(32) if chr(code) not in "\t\n\v\f\r\x1a")


def require_size(size: int) -> None:
    """Refuse a file of too many bytes."""
    if size > limits.FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {limits.FILE_BYTES // 2**20} MB")


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with every line ending in LF."""
    require_size(len(data))
    wide = _wide_encoding(data)
    try:
        text = data.decode(wide or "utf-8-sig")
    except UnicodeDecodeError:
        if wide:
            raise InputError(f"this is not a text file, or its {wide.upper()} is cut off") from None
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    head = text[:4096].encode()
    if head.translate(None, BINARY) != head:
        raise InputError("this is not a text file")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\x1a")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:16:2], data[1:16:2]
    if odd and all(even) and not any(odd):
        return "utf-16-le"
    return "utf-16-be" if odd and all(odd) and not any(even) else None


def split_lines(text: str) -> list[str]:
    """The lines of a text. They are counted first, as a list of them takes far more memory."""
    if text.count("\n") > limits.LINES:
        raise InputError(f"there are more lines than the limit of {limits.LINES:,}")
    return text.split("\n")


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put a place, such as a file or a line, in front of any complaint made inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def counted(count: int, noun: str, plural: str = "") -> str:
    """A count with its noun.

    >>> counted(1, "tile"), counted(2000, "tile")
    ('1 tile', '2,000 tiles')
    """
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def in_full(count: int, separator: str = "") -> str:
    """A count in digits, however many. Python's own conversion refuses more than 4,300.

    >>> in_full(2339, ","), len(in_full(10**5000))
    ('2,339', 5001)
    """
    return format(Decimal(count), f"{separator}f")
