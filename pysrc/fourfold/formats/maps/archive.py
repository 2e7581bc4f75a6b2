"""Zip files, and the text that stands for one in a scene."""

import base64
import io
import unicodedata
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from posixpath import basename, splitext

from fourfold.core import InputError, limits
from fourfold.core.errors import quoted
from fourfold.core.words import at
from fourfold.formats.files import PACKED, name_key

DAMAGED = "the zip file is damaged or cut off"
ENCRYPTED = 0x1
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others inflate without a bound


def data_url(archive: bytes) -> str:
    """A zip file as a data URL."""
    return PACKED + base64.b64encode(archive).decode("ascii")


def pack(files: Mapping[str, bytes]) -> bytes:
    """A zip file. Nothing is compressed or dated, so it is the same on every machine."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            member = zipfile.ZipInfo(name)
            member.create_system = 0
            archive.writestr(member, files[name])
    return buffer.getvalue()


def readable(path: str) -> str:
    """A path as its maker saw it. macOS writes UTF-8 unmarked, which `zipfile` takes for DOS."""
    with suppress(UnicodeError):
        path = path.encode("cp437").decode()
    return unicodedata.normalize("NFC", path)


class Archive:
    """The files in a data URL. Each is inflated once, and all together only up to the limit."""

    def __init__(self, text: str) -> None:
        self._members: dict[str, tuple[zipfile.ZipFile, zipfile.ZipInfo]] = {}
        self._by_key: dict[str, str] = {}
        self._inflated: dict[str, bytes] = {}
        self._room = limits.FILE_BYTES
        try:
            self._add(base64.b64decode(text[len(PACKED) :]), "")
        except ValueError:
            raise InputError(DAMAGED) from None

    @property
    def paths(self) -> list[str]:
        """Every file's path, in order."""
        return sorted(self._members)

    def unpack(self, path: str) -> None:
        """Turn a zip file within this one into a folder."""
        with at(path):
            self._add(self.read(path), path + "/")
        del self._members[path]

    def read(self, path: str) -> bytes:
        """The bytes of one file."""
        if path not in self._inflated:
            self._inflated[path] = self._inflate(*self._members[path])
        return self._inflated[path]

    def beside(self, path: str, ending: str) -> bytes:
        """The file with the same stem and another ending, in any letter case; or no bytes."""
        found = self._by_key.get(name_key(splitext(path)[0] + ending))
        return self.read(found) if found else b""

    def _add(self, data: bytes, folder: str) -> None:
        try:
            holder = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError, OverflowError):
            raise InputError(DAMAGED) from None
        for member in holder.infolist():
            if not _is_litter(path := folder + readable(member.filename)):
                self._members[path] = holder, member
                self._by_key[name_key(path)] = path

    def _inflate(self, holder: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
        name = quoted(readable(member.filename))
        if member.flag_bits & ENCRYPTED:
            raise InputError(f"{name} needs a password: unzip it first")
        if member.compress_type not in METHODS:
            raise InputError(f"{name} is compressed in an unusual way: unzip it first")
        self._room -= member.file_size
        if self._room < 0:
            megabytes = limits.FILE_BYTES // 2**20
            raise InputError(f"unzipped, the map is larger than the limit of {megabytes} MB")
        try:
            with holder.open(member) as file:
                return file.read(member.file_size + 1)  # a bare read() trusts the data to end
        except MemoryError:
            raise
        except Exception:  # zipfile and zlib have many ways to complain
            raise InputError(f"{name} is damaged in the zip file") from None


def _is_litter(path: str) -> bool:
    return "__MACOSX" in path or basename(path).startswith("._")
