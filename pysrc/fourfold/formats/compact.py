"""JSON with no spaces, in small chunks. Equal values give equal text."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

POINTS_AT_ONCE = 2048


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
