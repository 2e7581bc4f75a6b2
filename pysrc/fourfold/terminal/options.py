"""From the options of a problem to those of its commands."""

from collections.abc import Callable
from functools import reduce
from typing import Any, TypeAlias

import click

from fourfold.core.options import Option, options_of
from fourfold.core.words import at

Command: TypeAlias = Callable[..., Any]


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several options as one decorator, in this order."""
    return lambda command: reduce(lambda done, option: option(done), reversed(options), command)


def flags(holder: Any, *only: str) -> Callable[[Command], Command]:
    """The flags for a dataclass's options that have help, or for `only` some."""
    stated = options_of(holder)
    return together(*(_flag(name, stated[name]) for name in only or stated if stated[name].help))


def _flag(name: str, option: Option) -> Callable[[Command], Command]:
    flag = option.flag or "--" + name.replace("_", "-")
    settings: dict[str, Any] = {"default": option.default, "help": option.help}
    if option.metavar:

        def check(_: click.Context, __: click.Parameter, text: str | None) -> Any:
            with at(flag):
                return option.checked(text)

        settings |= {"metavar": option.metavar, "callback": check}
    elif option.choices and "/" not in flag:
        settings["type"] = click.Choice(list(option.choices), case_sensitive=False)
    else:
        settings["is_flag"] = True
    return click.option(flag, name, **settings)
