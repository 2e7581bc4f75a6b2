"""Share links. The fragment is `type=data`: the scene's JSON, deflated, in URL-safe base64.

A student's program may follow as `&language=data`, where the data is its text, packed alike.
"""

import base64
import re
import zlib
from collections.abc import Iterable

from fourfold.core import InputError, Progress, Search, limits
from fourfold.core.fields import Document
from fourfold.core.scene import Scene, document_of
from fourfold.formats.jsontext import compact_json

FRAGMENT = re.compile(
    r"[a-z]+=(?P<scene>[\w-]*)=*(?:&(?:amp;)?(?P<language>[a-z]*)=?(?P<program>[\w-]*)=*)?"
    r"[.,;)>]*",  # prose may leave its punctuation
    re.ASCII,
)
CHUNK = 2**15
DEFAULT_PORT = 8044
LOCAL_PAGE = f"http://127.0.0.1:{DEFAULT_PORT}/"  # as `fourfold serve` offers it


def write_fragment(kind: type[Scene], document: Document) -> Search[str | None]:
    """The part of a link after its #, or None if no browser would take so long a link."""
    shared = yield from kind.shared(document)
    if shared is None:
        return None
    data = yield from deflated(compact_json(shared | {"fourfold": kind.version_of(shared)}))
    return data and f"{kind.type}={data}"


def fragment_of(scene: Scene) -> Search[str | None]:
    """`write_fragment`, for a scene."""
    return write_fragment(type(scene), document_of(scene))


def link_to(scene: Scene, page: str) -> Search[str | None]:
    """A whole link that opens a scene in the page at this address, unless it would be too long."""
    fragment = yield from fragment_of(scene)
    return fragment and f"{page.partition('#')[0]}#{fragment}"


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


def with_program(fragment: str, language: str, source: str) -> Search[str | None]:
    """A scene's fragment with a program added, or None if that is too long."""
    data = yield from deflated([source])
    whole = f"{fragment}&{language}={data}"
    return whole if data and len(whole) <= limits.LINK_LENGTH else None


def unpacked(link: str) -> str:
    """The JSON in a link, or of its fragment alone. Line breaks from an email do no harm."""
    return _inflated(_parts(link)["scene"])


def program_in(link: str) -> tuple[str, str] | None:
    """The language and the text of a link's program, if it has one."""
    parts = _parts(link)
    return None if parts["language"] is None else (parts["language"], _inflated(parts["program"]))


def _parts(link: str) -> re.Match[str]:
    from urllib.parse import unquote  # Not at the top, where it would slow the page's start.

    match = FRAGMENT.fullmatch("".join(unquote(link.rpartition("#")[2]).split()))
    if not match:
        raise InputError("this link holds no Fourfold scene after its #")
    return match


def _inflated(data: str) -> str:
    data = data[:-1] if len(data) % 4 == 1 else data
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(data + "=="), limits.LINK_BYTES + 1)
    except zlib.error:
        raise InputError("this link is damaged: some of its characters have changed") from None
    if len(text) > limits.LINK_BYTES:
        raise InputError(f"this link unpacks to over {limits.LINK_BYTES // 2**20} MB, the limit")
    if not inflater.eof:
        raise InputError("this link is cut off: its end is missing, so copy it again, whole")
    return text.decode(errors="replace")
