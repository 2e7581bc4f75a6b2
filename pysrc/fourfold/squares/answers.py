"""Where a student says that the empty square is."""

import re
from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from fourfold.core import InputError
from fourfold.core.errors import quoted
from fourfold.core.words import at
from fourfold.formats.claims import FOOTER, Line, answer_lines, claims_none, rows_of
from fourfold.formats.jsontext import looks_like_json, read_json
from fourfold.formats.points.dialect import holds_pair
from fourfold.formats.points.rows import Rows
from fourfold.formats.points.spelling import spelling_of
from fourfold.geometry.numbers import Exact, exact, spelled

Size = tuple[Exact, Exact]
Fact = tuple[str, Any]
"""The name of a field, and the number that the answer gives for it."""

FIELDS = {
    **{name: ["x"] for name in ("x", "lon", "longitude")},
    **{name: ["y"] for name in ("y", "lat", "latitude")},
    **{name: ["width"] for name in ("w", "width")},
    **{name: ["height"] for name in ("h", "height")},
    **{name: ["width", "height"] for name in ("k", "size", "side", "length")},
}
ASIDES = {"name", "student", "comment", "note", "notes", "remarks", "points", "units", "window"}

NUMBER = r"([-+]?(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?)"
GAP = r'[\s,;"]++'
BARE = re.compile(
    rf'[\s"(\[]*+{NUMBER}{GAP}{NUMBER}(?:{GAP}{NUMBER})?(?:{GAP}{NUMBER})?[\s,;.")\]]*+'
)
SIZE = re.compile(rf"(?:\bsize\b[ =:]*+)?(?<![\d.]){NUMBER}\s*+(?:[x×]|by)\s*+{NUMBER}")
NAMED = re.compile(
    rf"""\b([xywh](?='?\s*+[=:])|k|size|side|length|width|height)[\s'=:]*+{NUMBER}"""
)
PAIR = re.compile(
    rf"(?:[(\[]|^|\b(?:at|from|to|corner)\b:?)\s*+{NUMBER}(?:\s*+[,;]\s*+|\s++){NUMBER}"
)
FRACTION = re.compile(r"fraction\((-?\d{1,200}), ([1-9]\d{0,199})\)")
LEFT_CORNER = re.compile(r"(?:top|upper|bottom|lower)[-_ ]?left")  # low, whichever way y grows

# Any other word, such as "center" or "not", may change what the numbers mean.
FILLER = """
    a an and answer at begins biggest coordinates corner empty exists find first fits found free
    from has here hole i is it its largest lies located location low lower m meters metres min my
    northwest nw of one origin pixels placed point position rectangle result s solution solved
    space square starting starts sw that the there true was we which whose with yes
"""
FAR_CORNER = "between bottom corners high max ne opposite right se southeast to top upper"
ONE_CORNER_WORDS = set(FILLER.split())
TWO_CORNER_WORDS = ONE_CORNER_WORDS | set(FAR_CORNER.split())
USUAL_LINES = 3
EXPECTED = 'the low corner, such as "10 20", two corners, such as "(10, 20) (30, 40)", or "none"'


class Claim(NamedTuple):
    """A low corner, and each size that the answer may mean: none, one, or two for four numbers.

    `far` is the high corner, if the answer gives one or may mean one.
    """

    x: Exact
    y: Exact
    sizes: tuple[Size, ...] = ()
    line: int = 1
    far: tuple[Exact, Exact] | None = None


def read_claim(text: str, pixels: bool = False) -> Claim | None:
    """The square that is claimed, or None for the claim that there is none.

    >>> read_claim("X = 10, Y = 20")
    Claim(x=10, y=20, sizes=(), line=1, far=None)
    >>> read_claim("A 5 × 5 square fits at (1, 2).")[:3] == read_claim("(1, 2) to (6, 7)")[:3]
    True
    """
    if claims_none(text):
        return None
    if looks_like_json(text):
        return _from_json(text)
    lines = [line for line in answer_lines(text) if line.text.strip()]
    said = [line for line in lines if not FOOTER.match(line.text)] or lines
    if claim := _from_table(rows_of(said)):
        return claim._replace(line=said[0].number)
    prose = " ".join(line.text for line in said).lower().replace("−", "-")
    with at(f"line {said[0].number}"):
        claim = _from_numbers(prose, pixels) or _from_sentence(prose, pixels)
    if claim is None and len(said) > USUAL_LINES:
        raise said[USUAL_LINES].refusal("the end of the answer")
    if claim is None:
        raise Line(said[0].number, " ".join(line.text for line in said)).refusal(EXPECTED)
    return claim._replace(line=said[0].number)


def _from_numbers(text: str, pixels: bool) -> Claim | None:
    """`x y`, `x y side`, or `x y` and then either the far corner or a width and a height."""
    if not (match := BARE.fullmatch(text)):
        return None
    if re.search(r"\d,\d", text) and re.search(r"\d[\s;]+[-+\d]", text):
        raise InputError("a comma here could be a decimal mark: write decimals with a point")
    x, y, *more = (exact(word) for word in match.groups() if word)
    if len(more) == 2:
        far = more[0], more[1]
        return Claim(x, y, ((far[0] - x + pixels, far[1] - y + pixels), far), far=far)
    return Claim(x, y, tuple((side, side) for side in more))


def _from_table(table: Rows) -> Claim | None:
    if not (found := table_facts(table, FIELDS)):
        return None
    with at(f"line {found[0]}"):
        return _from_facts(found[1])


def table_facts(table: Rows, fields: Collection[str]) -> tuple[int, list[Fact]] | None:
    """The line of the one row under a header and any titles, and its facts for these fields.

    R and pandas put a column without a name first.
    """
    if len(rows := list(table)) < 2:
        return None
    *titles, header, row = rows
    names = [cell.lower() for cell in header.cells]
    is_header = len(names) > 1 and {*names} <= {*fields, *ASIDES, ""}
    if not is_header or len(row.cells) > len(names) or any(holds_pair(t.text) for t in titles):
        return None
    cells = [(name, cell) for name, cell in zip(names, row.cells) if name in fields]
    spelling = spelling_of((cell for _, cell in cells), table.separator, enough=len(cells))
    with at(f"line {row.number}"):
        return row.number, [(name, spelling.plain(cell, name)) for name, cell in cells]


def _from_sentence(text: str, pixels: bool) -> Claim | None:
    """Plain words around one corner or two opposite ones, and perhaps a size."""
    text = FRACTION.sub(lambda part: spelled(exact(Fraction(int(part[1]), int(part[2])))), text)
    sizes, text = _taken(SIZE, text)
    facts, text = _taken(NAMED, text)
    pairs, text = _taken(PAIR, text)
    facts += [fact for size in sizes for fact in zip(("width", "height"), size)]
    corners = [(exact(x), exact(y)) for x, y in pairs]
    words = set(re.findall(r"\w+", LEFT_CORNER.sub("", text)))
    if len(corners) > 2 or words - (TWO_CORNER_WORDS if len(corners) == 2 else ONE_CORNER_WORDS):
        return None
    for axis, extent, ends in zip("xy", ("width", "height"), zip(*corners)):
        facts.append((axis, min(ends)))
        facts += [(extent, max(ends) - min(ends) + pixels)] if len(ends) == 2 else []
    claim = _from_facts(facts)
    if claim and len(corners) == 2:
        (x0, y0), (x1, y1) = corners
        return claim._replace(far=(max(x0, x1), max(y0, y1)))
    return claim


def _taken(pattern: re.Pattern[str], text: str) -> tuple[list[Any], str]:
    """What a pattern finds, and the text with a mark in its place."""
    return pattern.findall(text), pattern.sub("~", text)


def _from_json(text: str) -> Claim:
    fields = {name.lower(): value for name, value in read_json(text, str).items()}
    with at("line 1"):
        if not (claim := _from_facts(fields.items())):
            raise InputError('the JSON needs the fields "x" and "y"')
        is_ours = {"status", "width"} <= fields.keys()
        if not is_ours and (unknown := fields.keys() - {*FIELDS, *ASIDES, "status"}):
            raise InputError(f"the field {quoted(min(unknown))} is not one of {', '.join(FIELDS)}")
    return claim


def _from_facts(facts: Iterable[Fact]) -> Claim | None:
    """The claim that the facts agree on, if they give a corner."""
    known: dict[str, Exact] = {}
    for name, value in facts:
        for field in FIELDS.get(name, ()):
            number = exact(value, f'"{name}"')
            if (before := known.setdefault(field, number)) != number:
                raise InputError(f"the {field} is both {spelled(before)} and {spelled(number)}")
    if not known.keys() >= {"x", "y"}:
        return None
    sides = [known[field] for field in ("width", "height") if field in known]
    return Claim(known["x"], known["y"], ((sides[0], sides[-1]),) if sides else ())
