"""The source that runs beside a student's Python program, and answers calls on its behalf.

It is copied into a child process or the page's worker, so it is one file that imports only the
standard library. It keeps honest programs out of trouble, and is no wall against others: the
limits that count are enforced from outside.
"""

import __future__

import ast
import builtins
import codecs
import io
import json
import linecache
import math
import os
import random
import re
import signal
import sys
import time
import tokenize
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from itertools import pairwise
from numbers import Integral, Real
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

MEMORY = 2**30
PRINTED = 16_000_000  # characters in one call, which leaves room for a print in an inner loop
KEPT = 4_000  # of them, from each end
ITEMS = 1_000_000  # in one answer
NESTING = 20
DEPTH = 5_000  # of recursion
STATEMENT_SECONDS = 2.0  # for a statement at the top level
NO_INPUT = "The program waited for input, and nobody types during a test. Use the arguments."
NO_FOURFOLD = "A program that is being tested cannot import fourfold."
PYTHON_2 = "A print with no brackets is Python 2, but the program is run as Python 3."


class Halt(BaseException):
    """Stops a program, with a mishap and a message. `except Exception` lets it by."""


class Runner:
    """A student's program, loaded. `adapter` is the source of the functions that calls name."""

    def __init__(self, source: bytes | str, name: str, adapter: str, ticks: bool = False) -> None:
        self.name = name
        self.program = ModuleType("submission")
        self.printed = _Printed(self.halt)
        self.halted: Halt | None = None
        self.overdue: Callable[[], bool] = lambda: False
        self.seconds = 0.0
        self.lines = 0  # that have been traced
        self.dialect = ""  # said with each crash, if the program is not in Python 3
        self.unreadable: dict[str, Any] | None = None
        self.unbound: dict[str, dict[str, Any]] = {}  # why a top-level name got no value
        self.adapter = ModuleType("adapter")
        sys.modules.update(submission=self.program, adapter=self.adapter)
        exec(compile(adapter, "<adapter>", "exec"), vars(self.adapter))
        vars(self.program).update(getattr(self.adapter, "STAND_INS", {}), __file__=name)
        self._take_over()
        if ticks:
            signal.signal(signal.SIGALRM, self._tick)
            signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
        self._load(source if isinstance(source, str) else decoded(source), traced=not ticks)

    def answer(self, call: str) -> str:
        """The reply to a call, each as a line of JSON."""
        asked = json.loads(call)
        function = getattr(self.adapter, asked["function"])
        random.seed(0)  # so that a program is marked the same each time
        reply = self.unreadable or self._attempt(
            lambda: plain(function(self.program, *asked["arguments"])), asked["seconds"]
        )
        return json.dumps({**reply, "printed": self.printed.take()}, separators=(",", ":"))

    def halt(self, mishap: str, message: str) -> NoReturn:
        """Stop the program. Should a bare `except` catch that, its next line stops it again."""
        halt = self.halted = self.halted or Halt(mishap, message)

        def again(_frame: FrameType, event: str, _argument: object) -> Any:
            if event == "line":
                raise halt
            return again

        for frame in self._frames():
            frame.f_trace = again
        sys.settrace(lambda *_: None)
        raise halt

    def _take_over(self) -> None:
        refuse = partial(self.halt, "input", NO_INPUT)
        sys.stdin = _Keyboard(refuse)
        vars(builtins).update(input=lambda *_: refuse(), exit=sys.exit, quit=sys.exit)
        vars(builtins).update(raw_input=input, breakpoint=lambda: None)
        sys.meta_path.insert(0, _NoFourfold())
        sys.setrecursionlimit(DEPTH)
        vars(sys)["setrecursionlimit"] = lambda _: None  # a higher one overflows the real stack

    def _load(self, text: str, traced: bool) -> None:
        """Run the file a statement at a time, and go on past any that fails.

        Homework often ends by calling `main()`, which asks for input or opens a file that is not
        here. Its functions deserve their marks all the same.
        """
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        lines = [f"{line}\n" for line in text.split("\n")]
        linecache.cache[self.name] = (len(text), None, lines, self.name)
        reply = self._attempt(lambda: compile(text, self.name, "exec"), math.inf)
        if "mishap" in reply and (modern := with_print_calls(text)) != text:
            self.printed.note(f"[{PYTHON_2}]\n")
            self.dialect, text = f". {PYTHON_2}", modern
            vars(self.program).update(xrange=range)
            reply = self._attempt(lambda: compile(text, self.name, "exec"), math.inf)
        if "mishap" in reply:
            self.unreadable = reply
            return
        flags = reply["value"].co_flags & __future__.annotations.compiler_flag
        seconds = STATEMENT_SECONDS
        for statement in ast.parse(text).body:
            imports = isinstance(statement, ast.Import | ast.ImportFrom)
            run = partial(self._run, statement, flags, traced and not imports)
            reply = self._attempt(run, math.inf if imports else seconds, wall=4 * seconds)
            if "mishap" in reply:
                self.unbound.update(dict.fromkeys(_bound_by(statement), reply))
                self.printed.note(f"[Line {statement.lineno} was cut short. {reply['message']}]\n")
            if reply.get("mishap") == "timeout":
                seconds /= 4

    def _run(self, statement: ast.stmt, flags: int, traced: bool) -> None:
        code = compile(ast.Module([statement], []), self.name, "exec", flags)
        if traced:
            sys.settrace(self._trace)
        exec(code, vars(self.program))

    def _attempt(
        self, work: Callable[[], Any], seconds: float, wall: float = math.inf
    ) -> dict[str, Any]:
        """Do something that runs the student's code, within so much of the processor's time."""
        used, begun = time.process_time(), time.monotonic()
        self.overdue = lambda: (
            seconds < math.inf
            and (time.process_time() - used > seconds or time.monotonic() - begun > wall)
        )
        self.seconds, self.halted, self.printed.count = seconds, None, 0
        try:
            with redirect_stdout(self.printed), redirect_stderr(self.printed):
                value = work()
            if self.halted:
                raise self.halted
        except BaseException as error:
            sys.settrace(None)
            return self._mishap(self.halted or error)
        sys.settrace(None)
        return {"value": value}

    def _tick(self, *_: object) -> None:
        if self.overdue() and any(self._frames()):
            self.halt("timeout", f"The program was still running after {self.seconds:g} s.")
        if sys.platform == "darwin":  # which ignores a limit on memory
            import resource

            if resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > MEMORY and any(self._frames()):
                self.halt("memory", "The program ran out of memory.")

    def _trace(self, frame: FrameType, _event: str, _argument: object) -> Any:
        """Watch the clock line by line, where there are no signals to do it."""
        if frame.f_code.co_filename != self.name:
            return None
        self.lines += 1
        if self.lines % 100 == 0:
            self._tick()
        return self._trace

    def _frames(self) -> Iterator[FrameType]:
        stack = traceback.walk_stack(sys._getframe())
        return (frame for frame, _ in stack if frame.f_code.co_filename == self.name)

    def _mishap(self, error: BaseException) -> dict[str, Any]:
        absent = isinstance(error, AttributeError) and error.obj is self.program
        name = getattr(error, "name", None) if absent or isinstance(error, NameError) else None
        if name and (cause := self.unbound.get(name) or self.unbound.get("* from fourfold")):
            return cause
        if absent:
            return {"mishap": "missing", "message": f"{self.name} does not define {name}."}
        frames = [
            (self.name, line, frame.f_code.co_name, None)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename == self.name and line
        ]
        traceback.clear_frames(error.__traceback__)  # and so free whatever was hoarded
        line = frames[-1][1] if frames else None
        if isinstance(error, SyntaxError) and error.filename == self.name:
            line = error.lineno
        mishap, message = _named(error)
        shown = traceback.format_list(frames[:10] + frames[10:][-20:])
        if shown:
            shown.insert(0, "Traceback (most recent call last):\n")
        if mishap == "crashed":
            shown += traceback.format_exception_only(error)
            message = f"Line {line}: {message}" if line else message
            message += self.dialect
        elif line:
            message += f" It was at line {line}."
        told = "".join(shown)[-2 * KEPT :]
        return {"mishap": mishap, "message": message, "traceback": told, "line": line}


def _named(error: BaseException) -> tuple[str, str]:
    if isinstance(error, Halt):
        return error.args[0], error.args[1]
    if isinstance(error, SystemExit):
        return "exited", "The program exited, where it should return its answer."
    if isinstance(error, MemoryError):
        return "memory", "The program ran out of memory."
    if isinstance(error, RecursionError):
        return "crashed", "RecursionError: the calls went too deep. Is a base case missing?"
    detail = ""
    with suppress(Exception):
        detail = (error.msg if isinstance(error, SyntaxError) else str(error))[:300]
    return "crashed", type(error).__name__ + (detail and f": {detail}")


def _bound_by(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        yield statement.name
        return
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            yield f"* from {(node.module or '').partition('.')[0]}"


def decoded(source: bytes) -> str:
    r"""A program's text, however an editor saved it.

    >>> {decoded("é".encode(way)) for way in ("utf-8", "utf-8-sig", "utf-16", "cp1252")}
    {'é'}
    """
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return source.decode("utf-16", "replace")
    if b"\0" in source[:2]:
        return source.decode("utf-16-le" if source[0] else "utf-16-be", "replace")
    try:
        return source.decode("utf-8-sig")
    except UnicodeDecodeError:
        return source.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def with_print_calls(text: str) -> str:
    r"""A program with Python 2's print statements, which JES has, turned into calls.

    >>> with_print_calls('if a: print "a;", b; print(c)  # print d\n')
    'if a: print( "a;", b); print(c)  # print d\n'
    """
    lines = text.split("\n")
    brackets: list[tuple[int, int, str]] = []  # each with its row and column
    with suppress(tokenize.TokenError, SyntaxError):
        for token, after in pairwise(tokenize.generate_tokens(io.StringIO(text).readline)):
            is_open = len(brackets) % 2
            if is_open and (after.type == tokenize.NEWLINE or after.string == ";"):
                end = token.start if token.type == tokenize.COMMENT else token.end
                brackets.append((*end, ")"))
            elif token.string == "print" and not is_open and re.match(r"[\w'\"[]", after.string):
                brackets.append((*token.end, "("))
    for row, column, bracket in reversed(brackets):
        lines[row - 1] = lines[row - 1][:column] + bracket + lines[row - 1][column:]
    return "\n".join(lines)


def plain(answer: object) -> Any:
    """An answer as JSON of bounded size. What JSON cannot hold becomes a description in text.

    >>> plain(((x, {x / 2}) for x in range(2))), plain([math.nan, len])
    ([[0, [0.0]], [1, [0.5]]], ['nan', '<builtin_function_or_method>'])
    """
    room = ITEMS

    def convert(value: Any, depth: int) -> Any:
        nonlocal room
        room -= 1 + len(value) // 8 if isinstance(value, str) else 1
        if room < 0:
            raise Halt("flooded", f"The answer has over {ITEMS:,} parts. Does it ever end?")
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return value.encode(errors="replace").decode()
        if isinstance(value, int | Integral):
            return int(value) if abs(int(value)) < 2**53 else "<a huge number>"
        if isinstance(value, Real):
            return float(value) if math.isfinite(value) else str(value)
        if depth > NESTING:
            raise Halt("crashed", "The answer is nested too deeply. Does a list contain itself?")
        if hasattr(value, "tolist"):  # numpy's arrays and truth values
            return convert(value.tolist(), depth + 1)
        if isinstance(value, Mapping):
            return {convert(str(key), 0): convert(one, depth + 1) for key, one in value.items()}
        if isinstance(value, Iterable):
            return [convert(one, depth + 1) for one in value]
        return f"<{type(value).__name__}>"

    return convert(answer, 0)


class _Printed(io.StringIO):
    """Standard output, of which the start and the end are kept."""

    encoding = "utf-8"

    def __init__(self, halt: Callable[[str, str], NoReturn]) -> None:
        super().__init__()
        self.halt = halt
        self.count = 0
        self.text = ""

    def write(self, text: str) -> int:
        self.note(text)
        self.count += len(text)
        if self.count > PRINTED:
            self.halt("flooded", f"The program printed over {PRINTED:,} characters.")
        return len(text)

    def note(self, text: str) -> None:
        self.text += text
        if len(self.text) > 3 * KEPT:
            self.text = f"{self.text[:KEPT]}\n[…]\n{self.text[-KEPT:]}"

    def take(self) -> str:
        text, self.text = self.text, ""
        return text

    def reconfigure(self, **_: object) -> None:
        """Any text can be printed as it is."""


class _Keyboard(io.TextIOWrapper):
    """Standard input, which may be looked at and not read."""

    def __init__(self, refuse: Callable[[], NoReturn]) -> None:
        class Keys(io.RawIOBase):
            def readable(self) -> bool:
                return True

            def readinto(self, _: object) -> int:
                refuse()

        super().__init__(io.BufferedReader(Keys()), "utf-8")


class _NoFourfold:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "fourfold":
            raise ImportError(NO_FOURFOLD)


def serve(name: str, adapter: str) -> None:
    """Answer calls on standard input and output, which the program itself cannot print on."""
    calls = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.argv = [name]
    sys.path.append(str(Path(name).resolve().parent))
    source, adapter = Path(name).read_bytes(), Path(adapter).read_text("utf-8")
    runner = Runner(source, name, adapter, ticks=hasattr(signal, "setitimer"))
    print("ready", file=replies, flush=True)
    for call in calls:
        print(runner.answer(call), file=replies, flush=True)
    os._exit(0)  # whatever threads the program left


if __name__ == "__main__" and sys.platform != "emscripten":
    serve(*sys.argv[1:])
