"""A scene is all that a tab shows: what is saved, linked and undone."""

from fourfold.scene.document import Scene, document_of, document_text, is_scene, parse, read_scene
from fourfold.scene.link import read_link, write_fragment

__all__ = [
    "Scene",
    "document_of",
    "document_text",
    "is_scene",
    "parse",
    "read_link",
    "read_scene",
    "write_fragment",
]
