"""What a tab must provide. The page draws; its workspace here decides."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Mapping, Sized
from typing import Any, Generic, TypeAlias, TypeVar

from fourfold.search import InputError, Search
from fourfold.service.wire import Message

S = TypeVar("S")

Update: TypeAlias = Message
"""What changed in the picture. Its `notes`, if any, are sentences for the user."""


class Workspace(ABC, Generic[S]):
    """One tab's scene, live.

    The edit `{"type": "move", "x": 1}` calls `on_move(x=1)`, which returns an
    update or a search for one. An edit that fails or is cancelled may leave
    the workspace in any state, since the page then loads its scene again.
    """

    @abstractmethod
    def load(self, scene: S) -> Update | Search[Update]:
        """Take on a scene, and give the whole picture."""

    @abstractmethod
    def scene(self) -> S:
        """The scene as it stands."""

    @abstractmethod
    def open(self, files: Mapping[str, bytes]) -> Update | Search[Update]:
        """Take on a file that is not a saved scene, with any that came along with it."""

    @abstractmethod
    def answer(self) -> Update | Search[Update]:
        """Solve the scene: an update with a `status` and a `sentence`."""

    def export(self, ending: str) -> Update | Search[Update]:
        """The `name` and `text` of a file with this ending."""
        raise InputError(f"this tab writes no {ending} files")

    def edit(self, edit: Message) -> Search[Update]:
        """Apply one edit."""
        arguments = dict(edit)
        return run(getattr(self, f"on_{arguments.pop('type')}")(**arguments))


def run(work: Update | Search[Update]) -> Search[Update]:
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
