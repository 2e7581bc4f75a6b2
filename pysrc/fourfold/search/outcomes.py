"""The three ways a search can end. Only `Solved` is true in an `if`."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Solved(Generic[T]):
    """The search found an answer."""

    answer: T
    status: ClassVar[Literal["solved"]] = "solved"


@dataclass(frozen=True)
class Impossible:
    """There is provably no answer. `reason` says why in a sentence, and `witness` in data."""

    reason: str
    witness: Any = None
    status: ClassVar[Literal["impossible"]] = "impossible"

    def __bool__(self) -> bool:
        return False


@dataclass(frozen=True)
class Stopped(Generic[T]):
    """A limit ended the search. `best` is the best answer so far, if there is one."""

    reason: str
    best: T | None = None
    status: ClassVar[Literal["stopped"]] = "stopped"

    def __bool__(self) -> bool:
        return False


Outcome: TypeAlias = Solved[T] | Impossible | Stopped[T]
