"""A process and a scratch folder for one submission, with limits on what it may use.

The process writes one line when it has loaded the program. Then it reads a `Call` from standard
input and writes a `Reply` to standard output, each a line of JSON, for as long as it is asked.
Whatever reaches its standard error counts as printed.

This contains accidents. It is no defense against a program written to do harm, which runs with
the rights of whoever grades it.
"""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import NamedTuple, Self

from fourfold.core.assignment import Call, Mishap, Reply
from fourfold.grading.runner import MEMORY

STACK_BYTES = 32 * 2**20  # enough for the deepest recursion that the runner allows
FILE_BYTES = 32 * 2**20
REPLY_BYTES = 32 * 2**20
PRINTED_BYTES = 16 * 2**20
KEPT_BYTES = 8_000
LOADING_SECONDS = 10.0
GRACE_SECONDS = 0.5  # in which a runner can report its own time-out, with the line that it was at
LIFE_SECONDS = 900  # of processor time, which ends a process even if the grader is killed first


class Launch(NamedTuple):
    """A command, and the files to put in the folder that it runs in, by their relative paths."""

    command: Sequence[str]
    files: Mapping[str, bytes]


def runner_source() -> str:
    """The source that runs beside a Python program."""
    return files("fourfold.grading").joinpath("runner.py").read_text("utf-8")


def python_launch(
    source: bytes, name: str, adapter: str, beside: Mapping[str, bytes] | None = None
) -> Launch:
    """How to run a Python program, with any other files that were handed in `beside` it."""
    ours = {".runner.py": runner_source().encode(), ".adapter.py": adapter.encode()}
    # Not -I, which would ignore the fixed seed of hashes, and so vary the order of sets.
    command = [sys.executable, "-P", "-s", "-B", "-X", "utf8", ".runner.py", name, ".adapter.py"]
    return Launch(command, {**(beside or {}), name: source, **ours})


class _StoppedError(Exception):
    def __init__(self, mishap: Mishap, message: str = "") -> None:
        self.reply = Reply(mishap=mishap, message=message, printed="")


class Sandbox:
    """Answers calls from a process that starts when needed, and afresh after a bad mishap.

    Use it in a `with` statement. Setting `cancel`, from any thread, makes `ask` raise
    `KeyboardInterrupt`.
    """

    def __init__(self, launch: Launch, cancel: Event | None = None, memory: int = MEMORY) -> None:
        self._launch, self._cancel, self._memory = launch, cancel or Event(), memory
        self._child: _Child | None = None
        self._unloadable: Reply | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def ask(self, call: Call) -> Reply:
        """Put a call to the program. Whatever the program does, a reply comes back."""
        if self._unloadable:
            return self._unloadable
        loaded = self._child is not None
        child = self._child = self._child or _Child(self._launch, self._memory, self._cancel)
        try:
            if not loaded:
                child.exchange(b"", LOADING_SECONDS)
                loaded = True
            line = json.dumps(call).encode() + b"\n"
            reply = _parsed(child.exchange(line, call["seconds"] + GRACE_SECONDS))
        except _StoppedError as stopped:
            reply = stopped.reply
            reply["printed"] = child.printed()
            self.close()
            if not loaded:
                if reply["mishap"] == "timeout":
                    reply["message"] = f"The file was still loading after {LOADING_SECONDS:g} s."
                self._unloadable = reply
            return reply
        reply["printed"] += child.printed()
        if reply.get("mishap") in ("timeout", "memory", "flooded"):
            self.close()
        return reply

    def close(self) -> None:
        """End the process and all that it started, and remove its folder."""
        if self._child:
            self._child.close()
            self._child = None


def _parsed(line: bytes) -> Reply:
    with suppress(ValueError, RecursionError):
        reply: Reply = json.loads(line, parse_constant=str)
        if isinstance(reply, dict) and isinstance(reply.setdefault("printed", ""), str):
            return reply
    raise _StoppedError("crashed", "The program garbled its answer.")


class _Child:
    def __init__(self, launch: Launch, memory: int, cancel: Event) -> None:
        self.cancel = cancel
        self.talk: Thread | None = None
        self.scratch = TemporaryDirectory(prefix="submission-", ignore_cleanup_errors=True)
        folder = Path(self.scratch.name, "work").resolve()
        folder.mkdir()
        for name, content in launch.files.items():
            path = (folder / name).resolve()
            if path.is_relative_to(folder):
                with suppress(OSError):  # a name that this system cannot hold
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
        self.output = (folder.parent / "printed").open("a+b", buffering=0)
        self.process = subprocess.Popen(
            _limited(launch.command, memory),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.output,
            cwd=folder,
            env=_environment(folder),
            start_new_session=True,
        )

    def exchange(self, line: bytes, seconds: float) -> bytes:
        """Send a line and wait for one, in a thread, since either can block for good."""
        heard = [b""]

        def talk() -> None:
            assert self.process.stdin and self.process.stdout  # noqa: PT018
            with suppress(OSError):
                self.process.stdin.write(line)
                self.process.stdin.flush()
                heard[0] = self.process.stdout.readline(REPLY_BYTES)

        clock = _Clock(self.process.pid)
        self.talk = Thread(target=talk, daemon=True)
        self.talk.start()
        while True:
            self.talk.join(0.05)
            if self.cancel.is_set():
                raise KeyboardInterrupt
            if os.fstat(self.output.fileno()).st_size > PRINTED_BYTES:
                raise _StoppedError("flooded")
            if not self.talk.is_alive():
                break
            if clock.charged() > seconds:
                raise _StoppedError("timeout")
        if heard[0].endswith(b"\n"):
            return heard[0]
        if len(heard[0]) == REPLY_BYTES:
            raise _StoppedError("flooded", "The answer is far too long.")
        with suppress(subprocess.TimeoutExpired):
            if (status := self.process.wait(1)) < 0:
                raise _StoppedError("crashed", f"The program died: {signal.strsignal(-status)}.")
        raise _StoppedError("exited")

    def printed(self) -> str:
        """The start of what has reached standard error since this was last asked."""
        self.output.seek(0)
        text = self.output.read(KEPT_BYTES).decode(errors="replace")
        self.output.truncate(0)
        return text

    def close(self) -> None:
        if sys.platform == "win32":
            tree = ["taskkill", "/F", "/T", "/PID", str(self.process.pid)]
            subprocess.run(tree, capture_output=True, check=False)
        else:
            with suppress(ProcessLookupError, PermissionError):  # as macOS says of the dead
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()
        if self.talk:
            self.talk.join(1)
        if not (self.talk and self.talk.is_alive()):  # or closing its pipes would wait for it
            with suppress(OSError), self.process:
                pass
        self.output.close()
        self.scratch.cleanup()


class _Clock:
    """The time to hold against a process: what it computed or slept, and not what it queued.

    So a busy machine fails nobody. Only Linux tells; elsewhere a share of the wall time stands in.
    """

    def __init__(self, pid: int) -> None:
        self.stat = Path(f"/proc/{pid}/stat")
        self.begun = self.looked = time.monotonic()
        self.asleep = 0.0
        self.first = self._look()

    def _look(self) -> tuple[bool, float] | None:
        try:
            fields = self.stat.read_bytes().rpartition(b")")[2].split()
            return fields[0] in b"STZ", sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
        except (OSError, IndexError):
            return None

    def charged(self) -> float:
        now, look = time.monotonic(), self._look()
        if not (look and self.first):
            return (now - self.begun) / 3
        sleeping, computed = look
        self.asleep += sleeping * min(now - self.looked, 0.1)
        self.looked = now
        return max(computed - self.first[1], self.asleep, (now - self.begun) / 20)


def _limited(command: Sequence[str], memory: int) -> Sequence[str]:
    """The command under a shell's limits, which hold for any language. Windows has none."""
    if sys.platform == "win32":
        return command
    limits = {"v": memory // 1024, "f": FILE_BYTES // 512, "t": LIFE_SECONDS, "c": 0}
    limits["s"] = STACK_BYTES // 1024
    script = "".join(f"ulimit -{flag} {most} 2>/dev/null; " for flag, most in limits.items())
    return ["/bin/sh", "-c", script + 'exec "$@"', "sh", *command]


def _environment(folder: Path) -> dict[str, str]:
    """Enough to start an interpreter, and nothing of the grader's own."""
    needed = ("SYSTEMROOT", "LD_LIBRARY_PATH", "SWI_HOME_DIR")
    return {
        **{name: os.environ[name] for name in needed if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(folder)),
        "PATH": os.defpath,
        "LANG": "C.UTF-8",
        "PYTHONHASHSEED": "0",
        "OPENBLAS_NUM_THREADS": "1",  # each of numpy's threads would reserve memory
        "MPLBACKEND": "Agg",
    }
