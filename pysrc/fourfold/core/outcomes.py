"""The three ways a search can end. Only `Solved` is true in an `if`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class _Pictured:
    """The library gives an outcome a picture, which a notebook asks for by `_repr_svg_`."""

    _picture: Callable[[], str] | None = field(
        default=None, kw_only=True, repr=False, compare=False
    )

    def _repr_svg_(self) -> str | None:
        return self._picture() if self._picture else None


@dataclass(frozen=True)
class Solved(_Pictured, Generic[T]):
    """The search found an answer."""

    answer: T
    status: ClassVar[Literal["solved"]] = "solved"


@dataclass(frozen=True)
class Impossible(_Pictured):
    """There is provably no answer. `reason` says why in a sentence, and `witness` in data."""

    reason: str
    witness: Any = None
    status: ClassVar[Literal["impossible"]] = "impossible"

    def __bool__(self) -> bool:
        return False


@dataclass(frozen=True)
class Stopped(_Pictured, Generic[T]):
    """A limit ended the search. `best` is the best answer so far, if there is one."""

    reason: str
    best: T | None = None
    status: ClassVar[Literal["stopped"]] = "stopped"

    def __bool__(self) -> bool:
        return False


Outcome: TypeAlias = Solved[T] | Impossible | Stopped[T]


def answer_in(outcome: Outcome[T]) -> T | None:
    """The answer, or else the best so far."""
    if isinstance(outcome, Impossible):
        return None
    return outcome.answer if isinstance(outcome, Solved) else outcome.best


class PicturedList(list[T]):
    """A list with a picture, which is drawn only when it is asked for."""

    def __init__(self, items: Iterable[T], picture: Callable[[], str]) -> None:
        super().__init__(items)
        self._picture = picture

    def _repr_svg_(self) -> str:
        return self._picture()
