"""Measuring time and peak memory. Memory comes from Linux's /proc, and is None elsewhere."""

import gc
import re
import time
from contextlib import suppress
from pathlib import Path


class Clock:
    """Times the body of a `with`. Work that runs in another process calls `record` instead."""

    seconds: float
    megabytes: float | None

    def __enter__(self) -> None:
        gc.collect()
        _forget_peak()
        self._start = time.perf_counter()

    def __exit__(self, *_: object) -> None:
        self.record(time.perf_counter() - self._start, peak_megabytes())

    def record(self, seconds: float, megabytes: float | None) -> None:
        self.seconds, self.megabytes = seconds, megabytes


def peak_megabytes(process: int | str = "self") -> float | None:
    """The most memory that a live process has had resident."""
    with suppress(OSError):
        status = Path(f"/proc/{process}/status").read_text()
        if peak := re.search(r"VmHWM:\s*(\d+) kB", status):
            return int(peak[1]) * 1024 / 1e6
    return None


def _forget_peak() -> None:
    with suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5")
