"""Reading the files that a command is given, and writing its output whole or not at all."""

import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from fourfold.formats.files import read_bytes
from fourfold.formats.text import at, decode
from fourfold.search import InputError

T = TypeVar("T")


def shown(path: str) -> str:
    """What messages call a file."""
    return "standard input" if path == "-" else path


def read_file(path: str, read: Callable[[str], T]) -> T:
    """What a reader makes of a file's text. Its complaints name the file."""
    with at(shown(path)):
        return read(decode(read_bytes(path)))


def write_file(path: Path, chunks: Iterable[str]) -> None:
    """Write beside the file and then rename, so that a failure leaves what was there."""
    is_stream = path.exists() and not path.is_file()  # such as a pipe, which has no "beside"
    target = path.resolve()
    draft = path if is_stream else target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.writelines(chunks)
        if not is_stream:
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        if not is_stream and draft.exists():
            draft.unlink()
