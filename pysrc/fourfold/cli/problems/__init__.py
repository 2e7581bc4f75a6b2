"""The options that pose each problem, shared by the command that solves it and by `check`."""

from collections.abc import Callable
from functools import reduce
from typing import Any, TypeAlias

Command: TypeAlias = Callable[..., Any]


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several options as one decorator, in this order."""
    return lambda command: reduce(lambda done, option: option(done), reversed(options), command)
