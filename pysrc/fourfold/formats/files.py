"""Reading files from the disk, and the page's own data files from wherever they are."""

import io
import os
import select
import sys
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from posixpath import basename, splitext
from typing import BinaryIO

from fourfold.core import InputError
from fourfold.formats import assets
from fourfold.formats.text import require_size

PAGE = Path(__file__).parent.parent / "page"
SHAPEFILE_PARTS = (".shx", ".dbf", ".prj", ".cpg")
LOG = ".gpkg-wal"  # holds a GeoPackage's latest changes, for as long as a program has it open
SIDECARS = (*SHAPEFILE_PARTS, LOG, ".gpkg-shm")
SHAPEFILE, SQLITE, ZIP = b"\0\0\x27\x0a", b"SQLite format 3\0", (b"PK\x03\x04", b"PK\x05\x06")
PACKED = "data:application/zip;base64,"  # begins the text that stands for any of those three
CHUNK = 2**20


def read_bytes(path: str) -> bytes:
    """The bytes of a file, or with `-` of standard input."""
    try:
        if path == "-":
            stream = sys.stdin.buffer if sys.stdin else io.BytesIO()
            return _read_to_limit(getattr(stream, "raw", stream))
        require_size(Path(path).stat().st_size)
        with Path(path).open("rb", buffering=0) as file:
            return _read_to_limit(file)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


def _read_to_limit(file: BinaryIO) -> bytes:
    """In chunks: a stream may be endless, and one read would set aside the whole limit.

    The file is unbuffered, so that only its end reads as empty. A pipe that does not block
    gives None while its writer is busy.
    """
    gathered = io.BytesIO()
    while (chunk := file.read(CHUNK)) != b"":
        if chunk is None:
            select.select([file], [], [])
            continue
        require_size(gathered.tell() + len(chunk))
        gathered.write(chunk)
    return gathered.getvalue()


def name_key(name: str) -> str:
    """A file's name without its case, or the way that macOS takes its accents apart.

    >>> name_key("Co\\u0302te.DBF") == name_key("Côte.dbf")
    True
    """
    return unicodedata.normalize("NFC", name).casefold()


def stem_and_ending(name: str) -> tuple[str, str]:
    """A file's name without its folder, cut before its ending, which is put in lower case."""
    stem, ending = splitext(basename(name.replace("\\", "/")))
    return stem.encode(errors="replace").decode() or "map", ending.lower()


def main_file(files: Mapping[str, bytes]) -> tuple[str, bytes, dict[str, bytes]]:
    """Of the files that were chosen together, the name and bytes of the one, and its sidecars."""
    mains = [name for name in files if not name.lower().endswith(SIDECARS)]
    chosen = [name for name in mains if name.lower().endswith(".shp")] or mains or [*files]
    if len(chosen) != 1:
        raise InputError("open one file at a time, or a .shp together with its sidecars")
    return chosen[0], files[chosen[0]], {name: files[name] for name in files if name not in mains}


def read_sidecars(path: str) -> dict[str, bytes]:
    """The files that lie beside a `.shp` or a `.gpkg` and belong to it, by name."""
    main = Path(path)
    if main.suffix.lower() == ".gpkg":
        log = os.path.realpath(path) + "-wal"
        return {main.stem + LOG: read_bytes(log)} if Path(log).is_file() else {}
    if main.suffix.lower() != ".shp":
        return {}
    wanted = [name_key(main.stem + ending) for ending in SHAPEFILE_PARTS]
    found = sorted(file for file in main.parent.iterdir() if name_key(file.name) in wanted)
    return {file.name: read_bytes(str(file)) for file in found}


def read_asset(name: str) -> bytes:
    """A file that is part of the built page."""
    on_disk = (path.read_bytes() for path in PAGE.glob(f"*/{name}"))
    data = assets.download(name) if assets.download else next(on_disk, None)
    if data is None:
        raise InputError(f"the page's file {name} could not be loaded")
    return data
