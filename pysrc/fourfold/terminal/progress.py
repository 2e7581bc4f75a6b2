"""A progress bar on standard error, for searches that take a while in a terminal."""

import sys
import time
from contextlib import ExitStack
from typing import TypeVar

from fourfold.core import Progress, Search, finish

T = TypeVar("T")

QUIET_SECONDS = 0.5


def watch(search: Search[T]) -> T:
    """Run a search to its end."""
    if not sys.stderr.isatty():
        return finish(search)
    shown_from, bar, task = time.monotonic() + QUIET_SECONDS, None, None
    with ExitStack() as stack:
        while True:
            try:
                event = next(search)
            except StopIteration as end:
                result: T = end.value
                return result
            if time.monotonic() < shown_from:
                continue
            if bar is None or task is None:
                from rich import console, progress

                bar = progress.Progress(console=console.Console(stderr=True), transient=True)
                task = stack.enter_context(bar).add_task("Searching", total=None)
            if isinstance(event, Progress):
                total = None if event.done is None else 1
                bar.update(task, description=event.task, total=total, completed=event.done)
