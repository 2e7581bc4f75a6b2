"""A folder or a zip file as a tree, in memory. Nothing is unpacked onto the disk."""

import io
import re
import zipfile
from collections.abc import Callable, Container
from functools import partial
from itertools import count
from pathlib import Path
from posixpath import splitext
from typing import NamedTuple, TypeAlias

from fourfold.core import InputError
from fourfold.formats.maps.archive import DAMAGED, ENCRYPTED, METHODS, readable

LITTER = re.compile(r"\..*|__MACOSX|__pycache__|venv|site-packages|node_modules|Thumbs\.db")
DEPTH = 32  # of folders
NAME_BYTES = 250
ENTRY = b"PK\x01\x02"  # begins each line of a zip file's directory


class File(NamedTuple):
    """A file that is read only if it is wanted."""

    size: int
    read: Callable[[], bytes]


Folder: TypeAlias = dict[str, "File | Folder"]


class Room:
    """How much more may come out of some zip files, by what they declare."""

    def __init__(self, files: int, megabytes: int) -> None:
        self.limit = f"{files:,} files or {megabytes:,} MB"
        self.files, self.size = files, megabytes * 2**20

    def take(self, files: int, size: int) -> None:
        """Use some of it up, or refuse."""
        self.files, self.size = self.files - files, self.size - size
        if min(self.files, self.size) < 0:
            raise InputError(f"unzipped, it is larger than the limit of {self.limit}")


def is_zip(name: str) -> bool:
    """Whether a file's name says that it is a zip file."""
    return name.lower().endswith(".zip")


def free_name(name: str, taken: Container[str], key: Callable[[str], str] = str) -> str:
    """The name, or if its key is taken, the name with a number.

    >>> free_name("Ann.py", {"ann.py"}, str.lower)
    'Ann (2).py'
    """
    stem, ending = splitext(name)
    names = (f"{stem} ({n}){ending}" if n > 1 else name for n in count(1))
    return next(one for one in names if key(one) not in taken)


def on_disk(path: Path) -> File:
    """A file of the disk."""
    return File(path.stat().st_size, partial(_read, path))


def folder_on_disk(path: Path, without: Path | None = None, depth: int = 0) -> Folder:
    """A folder's tree. Links are followed only at the top, where no student can have put them."""
    folder: Folder = {}
    for child in sorted(path.iterdir()):
        if LITTER.fullmatch(child.name) or (depth and child.is_symlink()):
            continue
        name = free_name(_legible(child.name), folder)
        if child.is_file():
            folder[name] = on_disk(child)
        elif child.is_dir() and depth < DEPTH and not (without and child.samefile(without)):
            try:
                folder[name] = folder_on_disk(child, without, depth + 1)
            except OSError:
                folder[name] = File(0, partial(_read, child))
    return folder


def unzipped(source: Path | File, room: Room) -> Folder:
    """A zip file's tree. No name in it can lead out of a folder."""
    data = source if isinstance(source, Path) else _held(source, room)
    try:
        archive = zipfile.ZipFile(data)
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OverflowError):
        raise InputError(DAMAGED) from None
    room.take(len(archive.filelist), sum(member.file_size for member in archive.filelist))
    root: Folder = {}
    for member in archive.filelist:
        parts = re.split(r"[/\\]", readable(member.filename))
        is_file = bool(parts[-1])
        parts = [_legible(part) for part in parts if part.strip(".")][:DEPTH]
        kept = next((k for k, part in enumerate(parts) if LITTER.fullmatch(part)), len(parts))
        if is_file and parts and kept == len(parts):
            folder = _inside(root, parts[:-1])
            file = File(member.file_size, partial(_inflate, archive, member))
            folder[free_name(parts[-1], folder)] = file
        else:
            _inside(root, parts[:kept])  # an empty folder may be all that a student has
    return root


def _held(file: File, room: Room) -> io.BytesIO:
    """A zip file in memory. Its entries are counted unread, as a list of them is far larger."""
    if file.size > room.size:
        room.take(0, file.size)
    if (entries := (data := file.read()).count(ENTRY)) > room.files:
        room.take(entries, 0)
    return io.BytesIO(data)


def _inside(folder: Folder, names: list[str]) -> Folder:
    for name in names:
        while isinstance(inner := folder.setdefault(name, {}), File):
            name += "_"
        folder = inner
    return folder


def _legible(name: str) -> str:
    """A name with its accents composed, and no drive, backslash or undecodable byte."""
    data = re.sub("[:\\\\\ud800-\udfff]", "_", readable(name)).encode()
    return data[-NAME_BYTES:].decode(errors="ignore")


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


def _inflate(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & ENCRYPTED:
        raise InputError("it needs a password")
    if member.compress_type not in METHODS:
        raise InputError("it is compressed in an unusual way: unzip it first")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # a bare read() trusts the data to end
    except MemoryError:
        raise
    except Exception:  # zipfile and zlib have many ways to complain
        raise InputError("it is damaged in the zip file") from None
