"""Long work in short slices, so that the worker is always free to hear a cancel."""

import time
from collections.abc import Sequence

from fourfold.core import InputError, Progress, Search
from fourfold.core.wire import Message, pack, unpack
from fourfold.core.workspace import run
from fourfold.formats.text import decoding_notes
from fourfold.service.operations import Operations

SLICE_SECONDS = 0.008


class Jobs:
    """A request starts a job, asks for `more` of one, or cancels one.

    Each gets one reply: a `result`, an `error` for the user, or `progress`.
    """

    def __init__(self, slice_seconds: float = SLICE_SECONDS) -> None:
        self.operations = Operations()
        self.running: dict[int, Search[Message]] = {}
        self.progress: dict[int, Progress] = {}
        self.notes: dict[int, list[str]] = {}  # on files that were not Unicode
        self.slice_seconds = slice_seconds

    def receive(self, text: str, buffers: Sequence[bytes]) -> tuple[str, list[bytes]]:
        """Answer one packed request."""
        return pack(self.handle(unpack(text, buffers)))

    def handle(self, request: Message) -> Message:
        """Answer one request."""
        job, operation = request["job"], request["operation"]
        try:
            if operation == "cancel":
                self.running[job].close()
                return self._end(job, {"result": {}})
            if operation != "more":
                self.running[job] = run(getattr(self.operations, operation)(**request["arguments"]))
            with decoding_notes(self.notes.setdefault(job, []).append):
                return self._advance(job)
        except StopIteration as end:
            return self._end(job, {"result": _with_notes(end.value, self.notes[job])})
        except InputError as error:
            return self._end(job, {"error": str(error)})

    def _advance(self, job: int) -> Message:
        search, deadline = self.running[job], time.perf_counter() + self.slice_seconds
        while True:
            event = next(search)
            if isinstance(event, Progress):
                self.progress[job] = event
            if time.perf_counter() >= deadline:
                task, done, _ = self.progress.get(job, Progress("Searching"))
                return {"progress": {"task": task, "done": done}}

    def _end(self, job: int, reply: Message) -> Message:
        self.running.pop(job, None)
        self.progress.pop(job, None)
        self.notes.pop(job, None)
        return reply


def _with_notes(result: Message, notes: list[str]) -> Message:
    """The result, with these among the notes of its update or the reasons of its verdict."""
    if notes:
        holder, field = (result["update"], "notes") if "update" in result else (result, "reasons")
        holder[field] = [*holder.get(field, ()), *dict.fromkeys(notes)]
    return result
