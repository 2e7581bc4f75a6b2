"""An SQLite database in memory, and bounds on what its author can make it do.

A view is a program, so a small file can take any time and give any amount of data.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from operator import length_hint
from pathlib import Path
from time import process_time
from typing import Any

from fourfold.core import InputError, limits
from fourfold.formats.text import require_size

# Places in the header of an SQLite file.
PAGE_SIZE, JOURNAL = slice(16, 18), slice(18, 20)
WITHOUT_LOG = b"\x01\x01"
STEPS_PER_LOOK = 1000  # at the clock
CUT_OFF = "the GeoPackage is damaged or cut off"


def identifier(name: str) -> str:
    """A table's or column's name, as SQL.

    >>> print(identifier('a"; DROP TABLE b; --'))
    "a""; DROP TABLE b; --"
    """
    return '"' + name.replace('"', '""') + '"'


class Database:
    """A private copy of a file. All that is asked of it shares one allowance of time and data."""

    def __init__(self, connection: sqlite3.Connection, data: bytes) -> None:
        self.connection, self.size = connection, len(data)
        self._room = min(limits.GEOPACKAGE_GROWTH * self.size, limits.FILE_BYTES)
        self._deadline = process_time() + limits.GEOPACKAGE_SECONDS + self.size / 2**20
        # In memory, SQLite cannot open a file that is marked as having a write-ahead log.
        connection.deserialize(data[: JOURNAL.start] + WITHOUT_LOG + data[JOURNAL.stop :])
        connection.text_factory = lambda text: text.decode(errors="replace")
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, self.size)
        connection.setlimit(sqlite3.SQLITE_LIMIT_LIKE_PATTERN_LENGTH, 200)  # a match is one step
        connection.set_progress_handler(self.is_late, STEPS_PER_LOOK)
        connection.set_authorizer(_no_recursion)

    def is_late(self) -> bool:
        return process_time() > self._deadline

    def rows(self, query: str, *values: Any) -> Iterator[tuple[Any, ...]]:
        """The rows of a query."""
        for row in self.connection.execute(query, values):
            self._room -= len(row) + sum(map(length_hint, row))
            if self._room < 0:
                raise InputError(
                    "the GeoPackage gives more data than the limit of "
                    f"{limits.GEOPACKAGE_GROWTH} times its own size, "
                    f"or {limits.FILE_BYTES // 2**20} MB"
                )
            yield row

    def narrow(self, columns: int) -> None:
        """Share the allowance among a view's columns, since a row is measured only once made."""
        longest = min(self.size, limits.FILE_BYTES // columns)
        self.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, longest)


def _no_recursion(action: int, *_: str | None) -> int:
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_RECURSIVE else sqlite3.SQLITE_OK


@contextmanager
def opened(data: bytes, verb: str = "read") -> Iterator[Database]:
    """The database in these bytes."""
    page = int.from_bytes(data[PAGE_SIZE], "big")
    if not data or not page or len(data) % (2**16 if page == 1 else page):
        raise InputError(CUT_OFF)  # SQLite would fill up the last page with zeros
    with connected(":memory:", verb) as connection:
        database = Database(connection, data)
        try:
            yield database
        except sqlite3.OperationalError:
            if not database.is_late():
                raise
            raise InputError(
                f"the GeoPackage's SQL runs past the limit of {limits.GEOPACKAGE_SECONDS} seconds, "
                "and one more for each MB: export the layer as a plain table"
            ) from None


@contextmanager
def connected(place: str | Path, verb: str) -> Iterator[sqlite3.Connection]:
    """A connection whose complaints are the user's to read."""
    try:
        with closing(sqlite3.connect(place, isolation_level=None)) as connection:
            yield connection
    except (sqlite3.Error, UnicodeError) as error:
        causes = {
            sqlite3.SQLITE_CORRUPT: CUT_OFF,
            sqlite3.SQLITE_NOTADB: CUT_OFF,
            sqlite3.SQLITE_AUTH: "the GeoPackage has a recursive view, whose rows have no limit",
            sqlite3.SQLITE_TOOBIG: "a value is larger than the limit: that of the file it is in",
        }
        said = f"the GeoPackage cannot be {verb}: {str(error)[:200]!r}"
        raise InputError(causes.get(getattr(error, "sqlite_errorcode", 0), said)) from None


def with_log(data: bytes, log: bytes) -> bytes:
    """A file with the changes that still wait in its write-ahead log, as when QGIS has it open."""
    if not log:
        return data
    from tempfile import TemporaryDirectory  # slow to import, and seldom needed

    with TemporaryDirectory() as folder:
        Path(folder, "copy").write_bytes(data)
        Path(folder, "copy-wal").write_bytes(log)
        with connected(Path(folder, "copy"), "read") as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # the page has no shared memory
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            require_size(connection.execute(query).fetchone()[0])
            return connection.serialize()


def require_closed(path: Path) -> None:
    """Refuse to replace a file that has a log, which SQLite would apply to the new one.

    A log that was only left behind goes into its file when the last reader, which we are, leaves.
    """
    log = path.with_name(path.name + "-wal")
    if log.exists() and path.exists():
        with connected(path, "replaced") as connection:
            connection.execute("PRAGMA schema_version")
    if log.exists():
        raise InputError(
            f"{log.name} shows that it is open in another program: close it, or write to another"
        )
