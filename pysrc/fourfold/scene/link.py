"""Share links. The fragment is `type=data`: the scene's JSON, deflated, in URL-safe base64."""

import base64
import re
import zlib
from collections.abc import Iterable

from fourfold.formats.text import at
from fourfold.scene.document import Scene, document_text, read_scene, version_of
from fourfold.scene.fields import Document
from fourfold.search import InputError, Progress, Search, limits

FRAGMENT = re.compile(r"[a-z]+=([A-Za-z0-9_-]*)=*[.,;)>]*")  # prose may leave its punctuation
CHUNK = 2**15


def write_fragment(document: Document) -> Search[str | None]:
    """The part of a link after its #, or None if no browser would take so long a link.

    It holds only what the picture needs: of a map's file, the shapes and their names.
    """
    shared: Document | None = {name: document[name] for name in document if name != "properties"}
    if shared and "file" in shared:
        from fourfold.scene.sharing import with_bare_file  # only now, as it needs the map readers

        shared = yield from with_bare_file(shared)
    if shared is None:
        return None
    data = yield from deflated(document_text(shared | {"fourfold": version_of(shared)}))
    return data and f"{document['type']}={data}"


def is_whole_in_link(document: Document) -> bool:
    """Whether a scene's link is sure to hold all that the scene does."""
    return document.keys().isdisjoint(("properties", "file"))


def deflated(texts: Iterable[str]) -> Search[str | None]:
    """Text as a link spells it, or None as soon as that proves too long."""
    deflater, packed, size, told = zlib.compressobj(), bytearray(), 0, -CHUNK
    for text in texts:
        for start in range(0, len(text), CHUNK):
            chunk = text[start : start + CHUNK].encode()
            packed += deflater.compress(chunk)
            size += len(chunk)
            if len(packed) * 4 // 3 > limits.LINK_LENGTH or size > limits.LINK_BYTES:
                return None
            if size - told >= CHUNK:
                told = size
                yield Progress("Making the link")
    data = base64.urlsafe_b64encode(packed + deflater.flush()).rstrip(b"=").decode()
    return data if len(data) <= limits.LINK_LENGTH else None


def read_link(link: str) -> Scene:
    """The scene of a link, or of its fragment alone. Line breaks from an email do no harm."""
    from urllib.parse import unquote  # Not at the top, where it would slow the page's start.

    match = FRAGMENT.fullmatch("".join(unquote(link.rpartition("#")[2]).split()))
    if not match:
        raise InputError("this link holds no Fourfold scene after its #")
    data = match[1][:-1] if len(match[1]) % 4 == 1 else match[1]
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(data + "=="), limits.LINK_BYTES + 1)
    except zlib.error:
        raise InputError("this link is damaged: some of its characters have changed") from None
    if len(text) > limits.LINK_BYTES:
        raise InputError(f"this link unpacks to over {limits.LINK_BYTES // 2**20} MB, the limit")
    if not inflater.eof:
        raise InputError("this link is cut off: its end is missing, so copy it again, whole")
    with at("the link"):
        return read_scene(text.decode(errors="replace"))
