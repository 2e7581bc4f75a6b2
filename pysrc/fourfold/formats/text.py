"""Bytes into text, and text into lines, however the file was saved."""

import codecs
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from fourfold.core import InputError, limits

# With more code pages to choose from, chardet misreads a third of small Western files.
ENCODINGS = ("ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
CONTROL = re.compile(rb"[\x01-\x08\x0e-\x1f]")
# chardet takes a file for binary if 1% of it is control characters, as one stray makes a short
# file. So it is shown the file with the first few of them blanked.
STRAYS, OPENING = 4, 1024


class NotUnicodeWarning(UnicodeWarning):
    """A file was read in a code page, which is a guess. The command and the page show it."""


def require_size(size: int) -> None:
    """Refuse a file of too many bytes."""
    if size > limits.FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {limits.FILE_BYTES // 2**20} MB")


def decode(data: bytes, name: str = "The file") -> str:
    """The text of a file in Unicode or Windows-1252, with every line ending in LF."""
    import chardet  # only now, as the page must fetch it

    require_size(len(data))
    data = data.removeprefix(codecs.BOM_UTF8)
    encoding = chardet.detect(
        CONTROL.sub(b" ", data[:OPENING], count=STRAYS) + data[OPENING:],
        include_encodings=ENCODINGS,
        max_bytes=limits.FILE_BYTES,
        compat_names=False,
    )["encoding"]
    if not encoding:
        raise InputError("this is not a text file")
    text = data.decode(encoding, errors="replace")
    if encoding == "cp1252" and not data.isascii():
        warnings.warn(
            f"{name} is not valid UTF-8, so it was read as Windows-1252. If letters look wrong,"
            " save it as UTF-8.",
            NotUnicodeWarning,
            stacklevel=2,
        )
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\x1a")


@contextmanager
def decoding_notes(tell: Callable[[str], object]) -> Iterator[None]:
    """Turn each `NotUnicodeWarning` from inside into a sentence for the user."""
    with warnings.catch_warnings():
        show_other = warnings.showwarning

        def show(message: Warning | str, category: type[Warning], *place: Any) -> None:
            if category is NotUnicodeWarning:
                tell(str(message))
            else:
                show_other(message, category, *place)

        warnings.simplefilter("default", NotUnicodeWarning)
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def require_few_lines(text: str, most: int) -> None:
    """Refuse a long text before it is split, as a list of its lines takes far more memory."""
    if text.count("\n") > most:
        raise InputError(f"there are more lines than the limit of {most:,}")


def split_lines(text: str) -> list[str]:
    """The lines of a text."""
    require_few_lines(text, limits.LINES)
    return text.split("\n")
