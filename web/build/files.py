"""Sets of files held in memory, and archives of them that are the same on every build."""

import io
import zipfile
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""


def matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def read_folder(folder: Path, without: Iterable[str] = ()) -> Files:
    """The files under a folder, but for hidden ones and those that match a pattern."""
    patterns = (".*", "*/.*", "*__pycache__/*", *without)
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path.read_bytes()
        for name, path in sorted(paths.items())
        if not matches(name, patterns) and path.is_file()
    }


def write_folder(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def inside(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def read_zip(path: Path, without: Iterable[str] = ()) -> Files:
    patterns = ("*/", *without)
    with zipfile.ZipFile(path) as archive:
        names = sorted(archive.namelist())
        return {name: archive.read(name) for name in names if not matches(name, patterns)}


def zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=9)
    return buffer.getvalue()
