"""Reading and writing the fields that scenes have in common."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

from fourfold.core import InputError, choose, whole_number
from fourfold.core.errors import quoted
from fourfold.core.words import at

T = TypeVar("T")

Document: TypeAlias = dict[str, Any]
"""A scene as JSON values, except that a list of points may be an array with two columns."""


class Fields:
    """A document being read. Each complaint names its field, and no field goes unread."""

    def __init__(self, document: Document) -> None:
        self._unread = dict(document)

    def required(self, name: str, read: Callable[[Any], T]) -> T:
        """The field's value, as `read` makes it."""
        if self._unread.get(name) is None:
            raise InputError(f'the field "{name}" is missing')
        with at(f'field "{name}"'):
            return read(self._unread.pop(name))

    def optional(self, name: str, read: Callable[[Any], T], default: T) -> T:
        """The field's value, or the default if it is absent or null."""
        if self._unread.get(name) is None:
            self._unread.pop(name, None)
            return default
        return self.required(name, read)

    def take(self, *names: str) -> Document:
        """Those of these fields that are there, for another reader."""
        return {name: self._unread.pop(name) for name in names if name in self._unread}

    def close(self) -> None:
        """Refuse what is left, since dropping it would lose something."""
        if self._unread:
            raise InputError(f"the field {quoted(next(iter(self._unread)))} is not known")


def of_type(kind: type[T], name: str) -> Callable[[Any], T]:
    """A reader for values of one JSON type."""

    def read(value: Any) -> T:
        if not isinstance(value, kind):
            raise InputError(f"must be {name}, not {quoted(value)}")
        return value

    return read


read_flag = of_type(bool, "true or false")
read_text = of_type(str, "text")
read_list = of_type(list, "a list")


def one_of(table: Mapping[str, Any]) -> Callable[[Any], str]:
    """A reader for a name from a table."""

    def read(value: Any) -> str:
        choose(table, value, "the value")
        return str(value)

    return read


def whole_numbers(least: int, most: int) -> Callable[[Any], list[int]]:
    """A reader for a list of whole numbers in a range."""

    def read(value: Any) -> list[int]:
        for index, item in enumerate(read_list(value)):
            if type(item) is not int or not least <= item <= most:
                whole_number(item, f"entry {index}", least, most)
        return list(value)

    return read
