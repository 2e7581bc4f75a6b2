"""An option is stated once, as a field of a dataclass.

Its saved field, its flag, its control in the page and its TypeScript type all follow from that.

>>> @dataclass(frozen=True)
... class Looks:
...     shade: bool = option(True, "Shade wherever it fits")
>>> write_options(changed(Looks(), {"shade": False}))
{'shade': False}
"""

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from fourfold.core.fields import Document, Fields, one_of, read_flag
from fourfold.core.words import at

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    """With `choices`, one of their keys. With `read`, what that makes of a value. Else a switch."""

    default: Any
    label: str
    help: str
    choices: Mapping[Any, str] | None
    read: Callable[[Any], Any]
    write: Callable[[Any], Any]
    flag: str
    metavar: str
    since: int

    def checked(self, value: Any) -> Any:
        """A value from outside, as the scene holds it. None and an empty field are the default."""
        return self.default if value is None or value == "" else self.read(value)


def option(
    default: T,
    label: str,
    help: str = "",
    *,
    choices: Mapping[Any, str] | None = None,
    read: Callable[[Any], Any] | None = None,
    write: Callable[[Any], Any] = lambda value: value,
    flag: str = "",
    metavar: str = "",
    since: int = 1,
) -> T:
    """A field with its `label` in the page, and its `help` if the command has it too.

    `choices` gives each choice its title. The flag is made from the field's name, unless `flag`
    says otherwise. An option `since` a later scene format is saved only when it has been changed.
    """
    read = read or (one_of(choices) if choices else read_flag)
    stated = Option(default, label, help, choices, read, write, flag, metavar, since)
    return dataclasses.field(default=default, metadata={Option: stated})


def options_of(*holders: Any) -> dict[str, Option]:
    """The options of these dataclasses, by name."""
    fields = (field for holder in holders for field in dataclasses.fields(holder))
    return {field.name: field.metadata[Option] for field in fields if Option in field.metadata}


def read_options(holder: Any, fields: Fields) -> Document:
    """A dataclass's options as a document has them, as keywords to make one with."""
    stated = options_of(holder).items()
    return {name: fields.optional(name, one.read, one.default) for name, one in stated}


def write_options(holder: Any) -> Document:
    """The options of an object, for its document."""
    values = ((name, one, getattr(holder, name)) for name, one in options_of(holder).items())
    return {
        name: None if value is None else one.write(value)
        for name, one, value in values
        if one.since == 1 or value != one.default
    }


def checked_options(holder: Any, values: Mapping[str, Any]) -> Document:
    """Those of the values that are options of a dataclass, checked. A complaint has the label."""
    checked = {}
    for name, one in options_of(holder).items():
        if name in values:
            with at(one.label):
                checked[name] = one.checked(values[name])
    return checked


def changed(holder: T, values: Mapping[str, Any]) -> T:
    """A copy, with those of the values that are its options."""
    return dataclasses.replace(holder, **checked_options(holder, values))  # type: ignore[type-var]
