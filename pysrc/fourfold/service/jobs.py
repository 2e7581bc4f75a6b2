"""Long work in short slices, so that the worker is always free to hear a cancel."""

import time
from collections.abc import Sequence

from fourfold.search import InputError, Progress, Search
from fourfold.service.operations import Operations
from fourfold.service.wire import Message, pack, unpack
from fourfold.service.workspace import run

SLICE_SECONDS = 0.008


class Jobs:
    """A request starts a job, asks for `more` of one, or cancels one.

    Each gets one reply: a `result`, an `error` for the user, or `progress`.
    """

    def __init__(self, slice_seconds: float = SLICE_SECONDS) -> None:
        self.operations = Operations()
        self.running: dict[int, Search[Message]] = {}
        self.progress: dict[int, Progress] = {}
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
            return self._advance(job)
        except StopIteration as end:
            return self._end(job, {"result": end.value})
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
        return reply
