"""Long work in short slices, so that the worker is always free to hear a cancel."""

import time
from collections.abc import Sequence
from typing import Any

from fourfold.core import InputError, Progress, Search
from fourfold.core.wire import pack, unpack
from fourfold.core.workspace import run
from fourfold.formats.text import decoding_notes
from fourfold.service.messages import JobReply, JobRequest
from fourfold.service.operations import OPERATIONS, Operations

SLICE_SECONDS = 0.008


class Jobs:
    """The jobs that have begun and not ended. Each request gets one reply."""

    def __init__(self, slice_seconds: float = SLICE_SECONDS) -> None:
        self.operations = Operations()
        self.running: dict[int, Search[object]] = {}
        self.progress: dict[int, Progress] = {}
        self.notes: dict[int, list[str]] = {}  # on files that were not Unicode
        self.slice_seconds = slice_seconds

    def receive(self, text: str, buffers: Sequence[bytes]) -> tuple[str, list[bytes]]:
        """Answer one packed request."""
        return pack(self.handle(unpack(text, buffers)))

    def handle(self, request: JobRequest) -> JobReply:
        """Answer one request."""
        job, operation = request["job"], request["operation"]
        try:
            if operation == "cancel":
                self.running[job].close()
                return self._end(job, {"result": {}})
            if operation != "more":
                work = OPERATIONS[operation](self.operations, **request["arguments"])
                self.running[job] = run(work)
            with decoding_notes(self.notes.setdefault(job, []).append):
                return self._advance(job)
        except StopIteration as end:
            return self._end(job, {"result": _with_notes(end.value, self.notes[job])})
        except (InputError, ConnectionError) as error:  # the second, for code that did not arrive
            return self._end(job, {"error": str(error)})

    def _advance(self, job: int) -> JobReply:
        search, deadline = self.running[job], time.perf_counter() + self.slice_seconds
        while True:
            event = next(search)
            if isinstance(event, Progress):
                self.progress[job] = event
            if time.perf_counter() >= deadline:
                task, done, _ = self.progress.get(job, Progress("Searching"))
                return {"progress": {"task": task, "done": done}}

    def _end(self, job: int, reply: JobReply) -> JobReply:
        self.running.pop(job, None)
        self.progress.pop(job, None)
        self.notes.pop(job, None)
        return reply


def _with_notes(result: Any, notes: list[str]) -> object:
    """The result, with these among the notes of its update or the reasons of its verdict."""
    if notes:
        holder, field = (result["update"], "notes") if "update" in result else (result, "reasons")
        holder[field] = [*holder.get(field, ()), *dict.fromkeys(notes)]
    return result
