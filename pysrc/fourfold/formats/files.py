"""Reading files from the disk, and the page's own data files from wherever they are."""

import sys
from collections.abc import Callable
from pathlib import Path

from fourfold.search import InputError, limits

PAGE = Path(__file__).parent.parent / "page"
SIDECARS = (".shx", ".dbf", ".prj", ".cpg")

download: Callable[[str], bytes | None] | None = None
"""How the page's Python, which has no disk, gets a file of the site."""


def read_bytes(path: str) -> bytes:
    """A file's bytes, up to just past the limit, so that an endless one is refused too."""
    try:
        if path == "-":
            return sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        with Path(path).open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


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
