"""What a tab must provide. The page draws; its workspace here decides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sized
from typing import Any, ClassVar, Generic, TypeVar

from fourfold.core.errors import InputError
from fourfold.core.running import Search
from fourfold.core.scene import Scene
from fourfold.core.wire import Export, Update

S = TypeVar("S", bound=Scene)
U = TypeVar("U", bound=Update)
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

_EDITS: set[Callable[..., Any]] = set()


def edit(method: F) -> F:
    """Offer a workspace's method to the page. Its signature is the type of the edit there."""
    _EDITS.add(method)
    return method


class Workspace(ABC, Generic[S, U]):
    """One tab's scene, live. `U` is what it can tell the page of its picture.

    The edit `{"type": "move", "x": 1}` calls the `@edit` method `move(x=1)`, which returns an
    update or a search for one. An edit that fails or is cancelled may leave
    the workspace in any state, since the page then loads its scene again.
    """

    edits: ClassVar[Mapping[str, Callable[..., Any]]]
    menus: ClassVar[Mapping[str, Mapping[str, str]]] = {}  # lists to choose from, besides options
    step_picture: ClassVar[Any]  # the type of its lessons' pictures

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        members = (item for base in reversed(cls.__mro__) for item in vars(base).items())
        cls.edits = {name: one for name, one in members if callable(one) and one in _EDITS}

    @abstractmethod
    def load(self, scene: S) -> U | Search[U]:
        """Take on a scene, and give the whole picture."""

    @abstractmethod
    def scene(self) -> S:
        """The scene as it stands."""

    @abstractmethod
    def open(self, files: Mapping[str, bytes]) -> U | Search[U]:
        """Take on a file that is not a saved scene, with any that came along with it."""

    @abstractmethod
    def small_example(self) -> U | Search[U]:
        """An edit: take on a scene so small that every step of its search can be followed."""

    @abstractmethod
    def asked(self) -> str:
        """What the scene asks, as a question of one line."""

    @abstractmethod
    def answer(self) -> U | Search[U]:
        """Solve the scene: an update with a `status` and a `sentence`."""

    @abstractmethod
    def export(self, ending: str, shown: Any) -> Export | Search[Export]:
        """A file with this ending. `shown` is what only the page knows of the picture."""

    def apply(self, name: str, arguments: Mapping[str, object]) -> Search[U]:
        """Make one edit."""
        return run(self.edits[name](self, **arguments))


def run(work: T | Search[T]) -> Search[T]:
    """Quick work and long work alike, as a search."""
    return (yield from work) if isinstance(work, Generator) else work


def only(files: Mapping[str, bytes]) -> tuple[str, bytes]:
    """The name and bytes of the one file."""
    if len(files) != 1:
        raise InputError("open one file at a time")
    return next(iter(files.items()))


def existing(index: int, items: Sized, noun: str) -> int:
    """An index from the page, which may be drawing a scene that has since changed."""
    if not 0 <= index < len(items):
        raise InputError(f"that {noun} is no longer there")
    return index


def typed(value: Any) -> Any:
    """A form field's text as an int where it is one, so that the checks can name the rest."""
    try:
        return int(value.replace(",", "")) if isinstance(value, str) else value
    except ValueError:
        return value
