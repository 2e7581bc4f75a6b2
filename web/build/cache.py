"""Doing slow work once for each set of inputs, one process at a time."""

import hashlib
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from web.build.paths import CACHE

Input = bytes | str | Path


def digest(*inputs: Input) -> str:
    """A short hash of bytes, texts and the contents of files."""
    whole = hashlib.sha256()
    for item in inputs:
        data = item.read_bytes() if isinstance(item, Path) else item
        whole.update(hashlib.sha256(data.encode() if isinstance(data, str) else data).digest())
    return whole.hexdigest()[:12]


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Wait for sole use of `name`. The system lets go of it even if this process is killed."""
    (CACHE / "locks").mkdir(parents=True, exist_ok=True)
    with (CACHE / "locks" / name).open("a") as file:
        if sys.platform == "win32":
            import msvcrt

            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError:  # Windows gives up after ten seconds.
                    continue
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def once(stamp: Path, work: Callable[[], object], *inputs: Input) -> None:
    """Do the work, unless `stamp` records that it was finished for these inputs."""
    key = digest(*inputs)
    with locked(stamp.name):
        if stamp.exists() and stamp.read_text() == key:
            return
        stamp.unlink(missing_ok=True)
        work()
        stamp.write_text(key)


def cached(name: str, fill: Callable[[Path], object], *inputs: Input) -> Path:
    """A folder that `fill` has filled, afresh if the inputs changed."""
    folder = CACHE / name

    def refill() -> None:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        fill(folder)

    once(folder / f".{name}.stamp", refill, *inputs)
    return folder
