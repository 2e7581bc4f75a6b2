"""JSON that is written back as it was read, to the last typed digit."""

import json
import re
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

import numpy as np

from fourfold.core import InputError
from fourfold.formats.jsontext import read_json
from fourfold.formats.maps.layer import ARRAY

HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")  # JSON can spell one, but UTF-8 cannot
NEXT_OBJECT = re.compile(r"\}[ \t]*+\n\s*+\{")

_plain = json.JSONEncoder(ensure_ascii=False).encode


class Typed(float):
    """A number that remembers its spelling.

    >>> spell([Typed("1.10"), Typed("1e3")])
    '[1.10,1e3]'
    """

    __slots__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text


def parse(text: str, number: type[float] = float) -> Any:
    """The value of a JSON text; or a list, if it is a sequence of objects, each on a new line."""
    gap = NEXT_OBJECT.search(text)
    if not (gap and _is_json(text[: gap.start() + 1])):
        return read_json(text, number)
    # A comma at the end of a line, and brackets around it all, move no fault to another line.
    return read_json("[" + NEXT_OBJECT.sub(_with_comma, text) + "]", number)


def _is_json(text: str) -> bool:
    try:
        read_json(text)
    except InputError:
        return False
    return True


def _with_comma(gap: re.Match[str]) -> str:
    return "}," + gap[0][1:]


def spell(value: Any) -> str:
    """A value as compact JSON. It may hold what a data frame does, such as dates."""
    if type(value) is Typed:
        return value.text
    if isinstance(value, ARRAY):
        return "[" + ",".join([spell(item) for item in value]) + "]"
    if value is None or isinstance(value, float | int):
        return repr(value) if type(value) is float and value - value == 0 else _plain(value)
    if isinstance(value, str):
        return HALF_CHARACTER.sub(lambda half: f"\\u{ord(half[0]):04x}", _plain(value))
    if isinstance(value, Mapping):
        members = [f"{spell(str(key))}:{spell(item)}" for key, item in value.items()]
        return "{" + ",".join(members) + "}"
    return str(value) if isinstance(value, Decimal) else spell(_simpler(value))


def _simpler(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, date | time):
        return value.isoformat()
    return value.__geo_interface__ if hasattr(value, "__geo_interface__") else str(value)
