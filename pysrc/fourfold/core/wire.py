"""Messages to and from the page: JSON, with arrays set aside as raw bytes.

An array's place in the JSON is held by `{"$buffer": index, "dtype": name}`.
Arrays of float64 are always points, so they arrive with two columns.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NotRequired, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

Status: TypeAlias = Literal["solved", "impossible", "stopped"]


class InPage(str):
    """An annotation that says what a type is in TypeScript."""


Floats: TypeAlias = Annotated[NDArray[np.float64], InPage("Float64Array")]
Ints: TypeAlias = Annotated[NDArray[np.int32], InPage("Int32Array")]
Words: TypeAlias = Annotated[NDArray[np.uint32], InPage("Uint32Array")]
Bytes: TypeAlias = Annotated[NDArray[np.uint8], InPage("Uint8Array")]
Changes: TypeAlias = Annotated[Mapping[str, object], InPage("Changes")]
"""New values for some of a tab's options, not yet checked."""


class Update(TypedDict, total=False):
    """What changed in a tab's picture. Each workspace adds its own fields."""

    notes: list[str]
    problem: str  # the edit cannot go ahead until the user has done what this says
    status: Status
    sentence: str


class Export(TypedDict):
    """A file for the user to keep."""

    name: str
    text: str
    data: NotRequired[Bytes]  # in place of the text, for a file that is not one
    notes: NotRequired[list[str]]


def pack(message: object) -> tuple[str, list[bytes]]:
    """A message as text and buffers."""
    buffers: list[bytes] = []

    def set_aside(array: Any) -> object:
        buffers.append(array.tobytes())
        return {"$buffer": len(buffers) - 1, "dtype": array.dtype.name}

    return json.dumps(message, default=set_aside, allow_nan=False), buffers


def unpack(text: str, buffers: Sequence[bytes]) -> Any:
    """The message that was packed."""

    def put_back(value: dict[str, Any]) -> Any:
        if "$buffer" not in value:
            return value
        array = np.frombuffer(buffers[value["$buffer"]], dtype=value["dtype"])
        return array.reshape(-1, 2) if array.dtype == np.float64 else array

    return json.loads(text, object_hook=put_back)
