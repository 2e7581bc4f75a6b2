"""Reading the files that a command is given, and writing its output whole or not at all."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import click

from fourfold.core import InputError
from fourfold.core.words import at
from fourfold.formats.files import read_bytes
from fourfold.formats.text import decode
from fourfold.terminal.ending import is_closed_pipe

T = TypeVar("T")


def shown(path: str) -> str:
    """What messages call a file."""
    return "standard input" if path == "-" else path


def read_file(path: str, read: Callable[[str], T]) -> T:
    """What a reader makes of a file's text. Its complaints name the file."""
    protect(path)
    with at(shown(path)):
        return read(decode(read_bytes(path), shown(path)))


def protect(path: str, but_for: str | None = None) -> None:
    """Refuse an `-o` that names this input, unless it has an ending that keeps all of it."""
    output: Path | None = click.get_current_context().params.get("file")
    if output and output.suffix.lower() != but_for and _is_same_file(path, output):
        raise InputError(f"{output}: this is the input, which would be lost: give -o another name")


def _is_same_file(path: str, output: Path) -> bool:
    with suppress(OSError, AttributeError):  # a file is missing, or standard input is closed
        source = os.fstat(sys.stdin.fileno()) if path == "-" else Path(path).stat()
        return output.is_file() and os.path.samestat(source, output.stat())
    return False


def require_writable(path: Path) -> None:
    """Refuse now, before a long search, a file that could not be written after it."""
    with _writing(path):
        if not _is_stream(path):
            target = _target_of(path)
            if target.exists():
                target.open("r+b").close()  # Windows refuses this while Excel has the file open
            if path.suffix.lower() == ".gpkg":
                from fourfold.formats.maps.geopackage.database import require_closed

                with at(str(path)):
                    require_closed(target)
            draft = _draft_of(target)
            draft.touch()
            draft.unlink()


def write_file(path: Path, chunks: Iterable[str] | bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves what was there."""
    with _writing(path):
        if _is_stream(path):
            _write(path, chunks)
            return
        target = _target_of(path)
        draft = _draft_of(target)
        try:
            _write(draft, chunks)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    """Whether it is something like a pipe, which has no "beside"."""
    return _descriptor_of(path) is not None or (path.exists() and not path.is_file())


def _descriptor_of(path: Path) -> int | None:
    """The open file that a name such as /dev/stdout stands for. The shell may be appending."""
    is_numbered = path.parent.name == "fd" and path.name.isdecimal()
    for descriptor in [int(path.name)] if is_numbered else [1, 2]:
        with suppress(OSError, OverflowError):
            status = os.fstat(descriptor)
            if status.st_ino and os.path.samestat(status, path.stat()):
                return descriptor
    return None


def _target_of(path: Path) -> Path:
    """The file behind any symbolic links. `Path.resolve` would crash on a loop of them."""
    return Path(os.path.realpath(path))


def _draft_of(target: Path) -> Path:
    return target.with_name(f".fourfold-{os.getpid()}.part")


def _write(path: Path, chunks: Iterable[str] | bytes) -> None:
    descriptor = _descriptor_of(path)
    place = path if descriptor is None else os.dup(descriptor)
    with open(place, "w", encoding="utf-8", errors="backslashreplace", newline="") as file:  # noqa: PTH123
        if isinstance(chunks, bytes):
            file.buffer.write(chunks)
        else:
            file.writelines(chunks)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if is_closed_pipe(error):
            raise
        is_held = isinstance(error, PermissionError) and sys.platform == "win32" and path.exists()
        advice = ": close it, if it is open in another program" * is_held
        raise InputError(f"{path}: cannot be written: {error.strerror}{advice}") from None
