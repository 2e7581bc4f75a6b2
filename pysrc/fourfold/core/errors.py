"""Bad input, and the two checks that nearly every argument needs."""

from collections.abc import Mapping
from numbers import Integral
from typing import TypeVar

T = TypeVar("T")


class InputError(ValueError):
    """Input that cannot be used. The message names the place and the cause."""


def quoted(value: object) -> str:
    """A value as a message shows it: in quotes if it is text, and never very long."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to write an int of over 4,300 digits
        return "a number of thousands of digits"
    return text if len(text) <= 40 else text[:39] + "…"


def whole_number(value: object, name: str, least: int = 0, most: int | None = None) -> int:
    """The value as an int, once it is seen to be a whole number in range."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if least <= number and (most is None or number <= most):
            return number
    span = f"of at least {least:,}" if most is None else f"from {least:,} to {most:,}"
    raise InputError(f"{name} must be a whole number {span}, not {quoted(value)}")


def choose(table: Mapping[str, T], key: object, name: str) -> T:
    """Look up a user's choice, or list what there is to choose from."""
    if isinstance(key, str) and key in table:
        return table[key]
    raise InputError(f"{name} must be one of {', '.join(table)}, not {quoted(key)}")
