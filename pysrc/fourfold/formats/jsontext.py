"""JSON in and out. Decimals stay exact, faults are named, and equal values give equal text."""

import gc
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, limits
from fourfold.geometry.numbers import spelled
from fourfold.geometry.points import FLOAT_DIGITS

Json = dict[str, Any]

NOT_MARKS = bytes(code for code in range(256) if code not in b'[]{}"')
POINTS_AT_ONCE = 2048


def looks_like_json(text: str) -> bool:
    """Whether the text opens as a JSON object does."""
    return re.match(r'\s*\{\s*("|\}|$)', text) is not None


def read_json(text: str, number: Callable[[str], Any] = float) -> Any:
    """The value of a JSON text. `number` reads each number that is not an integer."""
    if not text or text.isspace():
        raise InputError("the file is empty")
    if _depth(text) > limits.NESTING:
        raise InputError(f"the JSON is nested more than {limits.NESTING} deep")
    try:
        with collector_paused():
            return json.loads(text, parse_float=number, strict=False)  # a name may hold a tab
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}, column {error.colno}: {_cause(error)}") from None
    except (ValueError, ArithmeticError):
        raise InputError("a number in the JSON has too many digits") from None


def _cause(error: json.JSONDecodeError) -> str:
    """The parser's complaint or, for the usual slips of a file typed by hand, a plainer one."""
    text, place = error.doc, error.pos
    if place >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
        return "the JSON is cut off"
    hint = error.msg
    if text[place] in "]}" and text[:place].rstrip().endswith(","):
        hint = "no comma may follow the last entry"
    elif text.startswith(("//", "/*"), place):
        hint = "it allows no comments"
    elif text[place] in "'“”‘’":
        hint = 'text goes in plain double quotes, "like this"'
    return f"not valid JSON ({hint})"


def as_typed(text: str) -> float | Decimal:
    """A decimal as a float, unless the float would stand for another number."""
    value = float(text)
    is_short = len(text) <= FLOAT_DIGITS and value != 0
    return value if is_short or repr(value) == text else Decimal(text)


def _depth(text: str) -> int:
    """How deep the brackets go. The parser recurses, and in Pyodide too deep is fatal."""
    data = text.encode(errors="replace")
    if b"\\" in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    outside_strings = b"".join(data.translate(None, NOT_MARKS).split(b'"')[::2])
    opens = np.frombuffer(outside_strings, dtype=np.int8) & 2  # set in [ and {, clear in ] and }
    return int(np.cumsum(opens - 1, dtype=np.int32).max(initial=0))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Parsing makes a great many lists and no cycles, so looking for cycles only slows it."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def write_json(fields: dict[str, Any]) -> Iterator[str]:
    """A JSON object, in chunks.

    Exact numbers, alone or in a tuple, keep all their digits. A value that is
    an iterator is taken to be JSON already, in chunks of its own, as from `whole_rows`.
    """
    for index, (name, value) in enumerate(fields.items()):
        yield f'{", " if index else "{"}"{name}": '
        yield from value if isinstance(value, Iterator) else [_value(value)]
    yield "}\n"


def _value(value: Any) -> str:
    if isinstance(value, Fraction):
        return spelled(value)
    if isinstance(value, tuple) and not {str, int}.issuperset(map(type, value)):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value)


def whole_rows(tables: Iterable[NDArray[np.intp]]) -> Iterator[str]:
    """The rows of some tables of whole numbers as one JSON array, with no list made for each.

    >>> "".join(whole_rows([np.array([[0, 1], [0, 2]]), np.array([[1, 2]])]))
    '[[0, 1], [0, 2], [1, 2]]'
    """
    yield "["
    for index, table in enumerate(filter(len, tables)):
        row = "[" + ", ".join(["%d"] * table.shape[1]) + "]"
        yield ", " * bool(index) + ", ".join([row] * len(table)) % tuple(table.ravel().tolist())
    yield "]"


def is_scene(text: str) -> bool:
    """Whether a file's text is meant as a saved scene."""
    return looks_like_json(text) and re.search(r'(?<!\\)"fourfold"\s*:\s*\d', text) is not None


def read_document(text: str) -> Any:
    """A saved scene's fields, with every digit as it was typed."""
    return read_json(text, as_typed)


def compact_json(value: Any) -> Iterator[str]:
    """A value's text. An iterator is written as an array, and so is a numpy array of points."""
    if isinstance(value, np.ndarray):
        yield "["
        for start in range(0, len(value), POINTS_AT_ONCE):
            pairs = _compact((value[start : start + POINTS_AT_ONCE] + 0.0).tolist())  # no -0.0
            yield "," * bool(start) + pairs[1:-1].replace(".0,", ",").replace(".0]", "]")
        yield "]"
    elif isinstance(value, Iterator):
        yield "["
        for index, item in enumerate(value):
            yield "," * bool(index)
            yield from compact_json(item)
        yield "]"
    elif isinstance(value, dict):
        yield "{"
        for index, (name, item) in enumerate(value.items()):
            yield "," * bool(index) + _compact(str(name)) + ":"
            yield from compact_json(item)
        yield "}"
    else:
        yield _compact(value)


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
