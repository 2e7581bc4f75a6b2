"""Messages to and from the page: JSON, with arrays set aside as raw bytes.

An array's place in the JSON is held by `{"$buffer": index, "dtype": name}`.
Arrays of float64 are always points, so they arrive with two columns.
"""

import json
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

Message: TypeAlias = dict[str, Any]


def pack(message: Message) -> tuple[str, list[bytes]]:
    """A message as text and buffers."""
    buffers: list[bytes] = []

    def set_aside(array: Any) -> Message:
        buffers.append(array.tobytes())
        return {"$buffer": len(buffers) - 1, "dtype": array.dtype.name}

    return json.dumps(message, default=set_aside, allow_nan=False), buffers


def unpack(text: str, buffers: Sequence[bytes]) -> Message:
    """The message that was packed."""

    def put_back(value: Message) -> Any:
        if "$buffer" not in value:
            return value
        array = np.frombuffer(buffers[value["$buffer"]], dtype=value["dtype"])
        return array.reshape(-1, 2) if array.dtype == np.float64 else array

    message: Message = json.loads(text, object_hook=put_back)
    return message
