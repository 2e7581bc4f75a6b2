"""Every problem, and the scene of any file or link. This is the only list of them."""

from typing import Any

from fourfold.core.fields import one_of
from fourfold.core.problem import Problem
from fourfold.core.scene import Scene, scene_of
from fourfold.core.words import at
from fourfold.formats.jsontext import read_document
from fourfold.formats.link import unpacked
from fourfold.maps.problem import MAPS
from fourfold.polyforms.problem import POLYFORMS
from fourfold.squares.problem import SQUARES
from fourfold.tiling.problem import TILING

ALL: tuple[Problem[Any, Any], ...] = (SQUARES, MAPS, POLYFORMS, TILING)
PROBLEMS = {problem.name: problem for problem in ALL}


def parse(document: Any) -> Scene:
    """The scene of a document, or an error that names the bad field."""
    return scene_of(document, _type_named)


def _type_named(name: Any) -> type[Scene]:
    return PROBLEMS[one_of(PROBLEMS)(name)].scene()


def read_scene(text: str) -> Scene:
    """The scene of a saved file."""
    return parse(read_document(text))


def read_link(link: str) -> Scene:
    """The scene of a link, or of its fragment alone."""
    text = unpacked(link)
    with at("the link"):
        return read_scene(text)
