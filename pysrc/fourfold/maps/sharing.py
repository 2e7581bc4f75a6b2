"""What a link holds of a scene: only what the picture needs."""

import re
from dataclasses import replace
from itertools import tee

from fourfold.core import Search
from fourfold.core.fields import Document, Fields
from fourfold.formats.link import deflated
from fourfold.formats.maps.bare import bare_text
from fourfold.maps.sources import MapFile, read_source

_latest: dict[MapFile, MapFile | None] = {}
"""The file that was last made bare. Edits leave a file as it is, so most links find it here."""


def with_bare_file(document: Document) -> Search[Document | None]:
    """A map's document with only its file's shapes and names; None if they are too large."""
    source = read_source(Fields(document))
    assert isinstance(source, MapFile)
    file = replace(source, adjacency="edge", tolerance=None)
    if file not in _latest:
        made = yield from _bare(file)
        _latest.clear()
        _latest[file] = made
    if (bare := _latest[file]) is None:
        return None
    own = source.write()
    others = {name: value for name, value in document.items() if name not in own}
    return (
        others
        | replace(source, name=bare.name, text=bare.text, layer=None, nodes=bare.nodes).write()
    )


def _bare(file: MapFile) -> Search[MapFile | None]:
    layer = yield from file.read()
    chunks, kept = tee(bare_text(layer))
    if (yield from deflated(chunks)) is None:
        return None
    numbers = tuple(map(str, range(1, layer.count + 1)))
    nodes = layer.names if layer.outlines is None and layer.names != numbers else ()
    return MapFile(re.split(r"[/\\]", file.name)[-1], "".join(kept), nodes=nodes)
