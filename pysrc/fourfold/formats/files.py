"""Reading files from the disk, and the page's own data files from wherever they are."""

import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from fourfold.formats.text import require_size
from fourfold.search import InputError

PAGE = Path(__file__).parent.parent / "page"
SIDECARS = (".shx", ".dbf", ".prj", ".cpg")
CHUNK = 2**20

download: Callable[[str], bytes | None] | None = None
"""How the page's Python, which has no disk, gets a file of the site."""


def read_bytes(path: str) -> bytes:
    """The bytes of a file, or with `-` of standard input."""
    try:
        if path == "-":
            return _read_to_limit(sys.stdin.buffer) if sys.stdin else b""
        require_size(Path(path).stat().st_size)
        with Path(path).open("rb") as file:
            return _read_to_limit(file)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


def _read_to_limit(file: BinaryIO) -> bytes:
    """In chunks: a stream may be endless, and one read would set aside the whole limit."""
    gathered = io.BytesIO()
    while chunk := file.read(CHUNK):
        require_size(gathered.tell() + len(chunk))
        gathered.write(chunk)
        if len(chunk) < CHUNK:  # a terminal would wait for a second Ctrl-D
            break
    return gathered.getvalue()


def read_sidecars(path: str) -> dict[str, bytes]:
    """The files that lie beside a `.shp` and belong to it, by name."""
    main = Path(path)
    if main.suffix.lower() != ".shp":
        return {}
    wanted = [(main.stem + ending).lower() for ending in SIDECARS]
    found = sorted(file for file in main.parent.iterdir() if file.name.lower() in wanted)
    return {file.name: read_bytes(str(file)) for file in found}


def read_asset(name: str) -> bytes:
    """A file that is part of the built page."""
    on_disk = (path.read_bytes() for path in PAGE.glob(f"*/{name}"))
    data = download(name) if download else next(on_disk, None)
    if data is None:
        raise InputError(f"the page's file {name} could not be loaded")
    return data
