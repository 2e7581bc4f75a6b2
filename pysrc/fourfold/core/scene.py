"""A scene is all that a tab shows: what is saved, linked and undone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from fourfold.core.errors import InputError, whole_number
from fourfold.core.fields import Document, Fields, of_type, one_of
from fourfold.core.options import options_of
from fourfold.core.running import Search

S = TypeVar("S", bound="Scene")

VERSION = 2
LAST_STEP = 2**53 - 1  # that the page can count to


class Bookmark(NamedTuple):
    """Where the step player is paused. The step may lie past the end of the run."""

    method: str
    step: int = 0


@dataclass(frozen=True)
class Scene(ABC):
    """What the scenes of all problems have in common."""

    type: ClassVar[str]
    options: ClassVar[tuple[Any, ...]] = ()  # its parts that state options, besides itself
    played: ClassVar[Mapping[str, str]]  # the methods that can be watched, with their titles
    newer: ClassVar[tuple[str, ...]] = ()  # fields, other than options, that format 1 lacks
    private: ClassVar[tuple[str, ...]] = ()  # fields that hold more than the picture needs

    player: Bookmark | None = field(default=None, kw_only=True)

    @classmethod
    @abstractmethod
    def read(cls, fields: Fields) -> Self:
        """The scene of a document."""

    @abstractmethod
    def write(self) -> Mapping[str, object]:
        """The scene's fields."""

    @classmethod
    def shared(cls, document: Document) -> Search[Document | None]:
        """What a link holds of a document, or None if that is sure to be too large."""
        yield from ()
        return {name: document[name] for name in document if name not in cls.private}

    @classmethod
    def version_of(cls, fields: Mapping[str, object]) -> int:
        """The oldest format that has all these fields, so that the most releases open them."""
        stated = options_of(cls, *cls.options)
        since = dict.fromkeys(cls.newer, 2) | {name: one.since for name, one in stated.items()}
        return max(since.get(name, 1) for name in fields)

    @property
    def watched(self) -> str:
        """The method that the player has open, or would open."""
        return self.player.method if self.player else next(iter(self.played))


def scene_of(document: Any, type_named: Callable[[Any], type[S]]) -> S:
    """The one validator: links, files and drafts all come in here."""
    if not isinstance(document, dict) or "fourfold" not in document:
        raise InputError('this is not a saved scene: it has no field "fourfold"')
    fields = Fields(document)
    version = fields.required("fourfold", lambda value: whole_number(value, "the version", 1))
    if version > VERSION:
        raise InputError(f"this scene has format {version}, so it needs a newer Fourfold")
    scene = fields.required("type", type_named).read(fields)
    player = fields.optional("player", lambda value: _read_bookmark(scene, value), None)
    fields.close()
    return replace(scene, player=player)


def document_of(scene: Scene) -> Document:
    """A scene's document."""
    player = {"player": scene.player._asdict()} if scene.player else {}
    fields = {"type": scene.type, **player, **scene.write()}
    return {"fourfold": scene.version_of(fields), **fields}


def _read_bookmark(scene: Scene, value: Any) -> Bookmark:
    fields = Fields(of_type(dict, "an object")(value))
    method = fields.required("method", one_of(scene.played))
    step = fields.optional("step", lambda step: whole_number(step, "the step", 0, LAST_STEP), 0)
    fields.close()
    return Bookmark(method, step)
