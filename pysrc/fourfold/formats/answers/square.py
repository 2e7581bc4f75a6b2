"""Where a student says that the empty square is."""

import re
from typing import NamedTuple

from fourfold.formats.answers.common import Line, claims_none, lines_of
from fourfold.formats.jsontext import looks_like_json, read_json
from fourfold.formats.text import at
from fourfold.geometry.numbers import Exact, exact
from fourfold.search import InputError

NUMBER = r"([-+]?(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?)"
PAIR = rf"[(\[]\s*{NUMBER}\s*[,;\s]\s*{NUMBER}\s*[)\]]"
GAP = r'[\s,;"]++'
BARE = re.compile(
    rf'[\s"]*+(?:x\s*[=:]\s*)?{NUMBER}{GAP}(?:y\s*[=:]\s*)?{NUMBER}'
    rf'(?:{GAP}(?:(?:k|side)\s*[=:]\s*)?{NUMBER})?[\s,;."]*+',
    re.IGNORECASE,
)
SIZE = re.compile(rf"(?<![\d.]){NUMBER}\s*[x×]\s*{NUMBER}")
FOOTER = re.compile(r"[\d,]+ points?, window ")  # as `fourfold square` prints it
EXPECTED = 'a corner such as "10 20", two corners such as "(10, 20) (30, 40)", or "none"'


class Claim(NamedTuple):
    """A low corner, and the width and height if they were given."""

    x: Exact
    y: Exact
    size: tuple[Exact, Exact] | None = None


def read_claim(text: str, pixels: bool = False) -> Claim | None:
    """The square that is claimed, or None for the claim that there is none.

    >>> read_claim("X = 10, Y = 20")
    Claim(x=10, y=20, size=None)
    >>> read_claim("A 5 × 5 square fits at (1, 2).") == read_claim("(1, 2) to (6, 7)")
    True
    """
    if claims_none(text):
        return None
    if looks_like_json(text):
        return _from_json(text)
    lines = [line for line in lines_of(text) if line.text.strip()]
    said = [line for line in lines if not FOOTER.match(line.text)] or lines
    if len(said) > 3:
        raise said[3].refusal("the end of the answer")
    whole = Line(said[0].number, " ".join(line.text for line in said).replace("−", "-"))
    with at(f"line {whole.number}"):
        claim = _from_numbers(whole.text) or _from_sentence(whole.text, pixels)
    if claim is None:
        raise whole.refusal(EXPECTED)
    return claim


def _from_numbers(text: str) -> Claim | None:
    """`x y`, or `x y side`."""
    if not (match := BARE.fullmatch(text)):
        return None
    if re.search(r"\d,\d", text) and re.search(r"\d[\s;]+[-+\d]", text):
        raise InputError("a comma here could be a decimal mark: write decimals with a point")
    x, y, *side = (exact(word) for word in match.groups() if word)
    return Claim(x, y, (side[0], side[0]) if side else None)


def _from_sentence(text: str, pixels: bool) -> Claim | None:
    """Words around one corner and perhaps a size, or around two opposite corners."""
    corners = [(exact(x), exact(y)) for x, y in re.findall(PAIR, text)]
    sizes = [(exact(width), exact(height)) for width, height in SIZE.findall(text)]
    if re.search(r"\d", SIZE.sub("", re.sub(PAIR, "", text))) or len(sizes) > 1:
        return None
    if len(corners) == 2:
        (x0, x1), (y0, y1) = (sorted(pair) for pair in zip(*corners, strict=True))
        return Claim(x0, y0, (x1 - x0 + pixels, y1 - y0 + pixels))
    return Claim(*corners[0], sizes[0] if sizes else None) if len(corners) == 1 else None


def _from_json(text: str) -> Claim:
    fields = read_json(text, str)
    if not fields.keys() >= {"x", "y"}:
        raise InputError('line 1: the JSON needs the fields "x" and "y"')
    x, y = exact(fields["x"], '"x"'), exact(fields["y"], '"y"')
    if "width" not in fields:
        return Claim(x, y)
    width = exact(fields["width"], '"width"')
    return Claim(x, y, (width, exact(fields.get("height", width), '"height"')))
