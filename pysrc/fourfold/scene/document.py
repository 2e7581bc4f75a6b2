"""The saved document. Links, files and drafts all come in through `parse`."""

import re
from collections.abc import Iterator
from dataclasses import Field, replace
from typing import Any, ClassVar, Protocol, Self

from fourfold.formats.compact import compact_json
from fourfold.formats.jsontext import as_typed, looks_like_json, read_json
from fourfold.scene.bookmark import Bookmark, read_bookmark
from fourfold.scene.fields import Document, Fields, one_of
from fourfold.search import InputError, whole_number
from fourfold.search.lazy import LazyTable


class Scene(Protocol):
    """What a tab's scene must provide."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    type: ClassVar[str]

    @property
    def player(self) -> Bookmark | None:
        """Where the step player is paused, if it is open. This module reads and writes it."""

    @classmethod
    def read(cls, fields: Fields) -> Self:
        """The scene of a document."""

    def write(self) -> Document:
        """The scene's fields."""


VERSION = 2
SINCE_FORMAT_2 = {"degrees", "crs", "properties", "givens", "count_only", "nodes"}
"""A scene is written in format 1, which every release opens, unless it needs one of these."""
TYPES: LazyTable[type[Scene]] = LazyTable(
    {
        "square": "scene.square:SquareScene",
        "map": "scene.map:MapScene",
        "polyominoes": "scene.polyominoes:PolyominoScene",
        "tiling": "scene.tiling:TilingScene",
    }
)


def parse(document: Any) -> Scene:
    """The scene of a document, or an error that names the bad field."""
    if not isinstance(document, dict) or "fourfold" not in document:
        raise InputError('this is not a saved scene: it has no field "fourfold"')
    fields = Fields(document)
    version = fields.required("fourfold", lambda value: whole_number(value, "the version", 1))
    if version > VERSION:
        raise InputError(f"this scene has format {version}, so it needs a newer Fourfold")
    scene = TYPES[fields.required("type", one_of(TYPES))].read(fields)
    player = fields.optional("player", lambda value: read_bookmark(scene.type, value), None)
    fields.close()
    return replace(scene, player=player)


def is_scene(text: str) -> bool:
    """Whether a file's text is meant as a saved scene."""
    return looks_like_json(text) and re.search(r'(?<!\\)"fourfold"\s*:\s*\d', text) is not None


def read_scene(text: str) -> Scene:
    """The scene of a saved file."""
    return parse(read_json(text, as_typed))


def document_of(scene: Scene) -> Document:
    """A scene's document."""
    player = {"player": scene.player._asdict()} if scene.player else {}
    fields = scene.write()
    return {"fourfold": version_of(fields), "type": scene.type, **player, **fields}


def version_of(fields: Document) -> int:
    """The oldest format that has all these fields."""
    return 1 if SINCE_FORMAT_2.isdisjoint(fields) else 2


def document_text(document: Document) -> Iterator[str]:
    """What `document_of` made, as compact JSON in small chunks. Equal scenes give equal text."""
    return compact_json(document)
