"""Zip files, and the text that stands for one in a scene."""

import base64
import io
import zipfile
from collections.abc import Mapping
from posixpath import basename, splitext

from fourfold.search import InputError, limits
from fourfold.search.errors import quoted

MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
PREFIX = "data:application/zip;base64,"
ENCRYPTED = 0x1
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others inflate without a bound


def as_text(archive: bytes) -> str:
    """A zip file as a data URL."""
    return PREFIX + base64.b64encode(archive).decode("ascii")


def pack(files: Mapping[str, bytes]) -> bytes:
    """A zip file. Nothing is compressed or dated, so it is the same on every machine."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            member = zipfile.ZipInfo(name)
            member.create_system = 0
            archive.writestr(member, files[name])
    return buffer.getvalue()


class Archive:
    """The files in a data URL. Each is inflated once, and all together only up to the limit."""

    def __init__(self, text: str) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(base64.b64decode(text[len(PREFIX) :])))
        except (zipfile.BadZipFile, ValueError, NotImplementedError, OverflowError):
            raise InputError("the zip file is damaged or cut off") from None
        self._inflated: dict[str, bytes] = {}
        self._room = limits.FILE_BYTES
        self.paths = sorted(path for path in set(self._zip.namelist()) if not _is_litter(path))
        self._by_lower_case = {path.lower(): path for path in self.paths}

    def read(self, path: str) -> bytes:
        """The bytes of one file."""
        if path not in self._inflated:
            self._inflated[path] = self._inflate(self._zip.getinfo(path))
        return self._inflated[path]

    def beside(self, path: str, ending: str) -> bytes:
        """The file with the same stem and another ending, in any letter case; or no bytes."""
        found = self._by_lower_case.get(splitext(path)[0].lower() + ending)
        return self.read(found) if found else b""

    def _inflate(self, member: zipfile.ZipInfo) -> bytes:
        name = quoted(member.filename)
        if member.flag_bits & ENCRYPTED:
            raise InputError(f"{name} needs a password: unzip it first")
        if member.compress_type not in METHODS:
            raise InputError(f"{name} is compressed in an unusual way: unzip it first")
        self._room -= member.file_size
        if self._room < 0:
            megabytes = limits.FILE_BYTES // 2**20
            raise InputError(f"unzipped, the map is larger than the limit of {megabytes} MB")
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)  # a bare read() trusts the data to end
        except MemoryError:
            raise
        except Exception:  # zipfile and zlib have many ways to complain
            raise InputError(f"{name} is damaged in the zip file") from None


def _is_litter(path: str) -> bool:
    return "__MACOSX" in path or basename(path).startswith("._")
