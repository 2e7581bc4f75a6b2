"""Lists of shapes: as pairs in brackets, in a Prolog transcript, or as text pictures."""

import re
from itertools import groupby
from typing import NamedTuple

from fourfold.formats.answers.common import QUERY, Line, lines_of
from fourfold.polyominoes.shapes import Cell
from fourfold.search import InputError

NUMBER = r"\s*+-?(?:\d\n?){1,9}+\s*+"  # a terminal may wrap a line anywhere
PAIR = rf"[\[(]{NUMBER},{NUMBER}[\])]"
LABEL = (
    r"^ *+(?:(?:[A-Za-z]++ ?#?|#)\d++[:.)]?|\d++[:.)]|[A-Za-z]++'?:)"  # "Shape 1:", "2." or "L:"
)
BRACKETED = rf"[\[({{]\s*+(?:{PAIR}\s*+,?\s*+)++[\])}}]"
ONE_LINE = rf"{PAIR}(?:[ \t,]*+{PAIR})++(?=[ \t.;]*+$)"
SHAPE = re.compile(
    rf"(?:{LABEL}\s*+)?({BRACKETED})|(?:{LABEL}\s*+|^[ \t]*+)({ONE_LINE})", re.MULTILINE
)
ASIDE = re.compile(rf"{QUERY.pattern}|(%|//|^ *#(?!\d+[:.)]? *[\[({{])).*", re.MULTILINE)
CHATTER = re.compile(
    r"""\b\w++\s*+=(?=\s*+(\[|@)) | \b\w++\ =\ \d++ | "\w++":(\s*+"\w*+")?
      | \(\d++\ ms\) | \b(yes|no|true|false)\b""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
PUNCTUATION = ' \t\xa0@[]{}()|?;,."'
MEANT_AS_ANSWER = re.compile(r"=|[\[(]\s*-?\w+\s*[,|]")
PICTURE_ROW = re.compile(r"[#.]+")
PICTURE_NAME = re.compile(rf"[A-Z]'?( \d+°)?|{LABEL}")


class Entry(NamedTuple):
    """The cells as they were written, and the line where they begin."""

    line: int
    cells: list[Cell]


def read_shapes(text: str) -> list[Entry]:
    """Every shape in the text.

    >>> read_shapes("?- domino(P).\\nP = [[0, 0],\\n [0, 1]] ? ;\\nno")
    [Entry(line=2, cells=[(0, 0), (0, 1)])]
    """
    lines = lines_of(text)
    is_drawn = not SHAPE.search(text) and any(_is_row(line) for line in lines)
    entries = _from_pictures(lines) if is_drawn else _from_pairs(text, lines)
    if not entries:
        raise InputError(f"line {lines[-1].number}: the answer ends without a single shape")
    return entries


def _from_pairs(text: str, lines: list[Line]) -> list[Entry]:
    is_transcript, text = "?-" in text, ASIDE.sub("", text)
    _require_nothing_else(text, lines, is_transcript)
    entries, line, position = [], 1, 0
    for shape in SHAPE.finditer(text):
        start, pairs = max(shape.start(1), shape.start(2)), shape[1] or shape[2]
        line, position = line + text.count("\n", position, start), start
        numbers = [int(word) for word in re.findall(r"-?\d+", pairs.replace("\n", ""))]
        entries.append(Entry(line, list(zip(numbers[::2], numbers[1::2], strict=True))))
    return entries


def _require_nothing_else(text: str, lines: list[Line], is_transcript: bool) -> None:
    """Refuse what is left once the shapes are out. Prolog may talk, but not in broken lists."""
    rest = SHAPE.sub(lambda shape: "@" + "\n" * shape[0].count("\n"), text)
    rest = CHATTER.sub(lambda chatter: "\n" * chatter[0].count("\n"), rest)
    for line, left in zip(lines, rest.split("\n"), strict=False):
        if re.search(r"\|\s*\.\.\.", left):
            raise InputError(f"line {line.number}: Prolog cut this list short: print it by write/1")
        if MEANT_AS_ANSWER.search(left) if is_transcript else left.strip(PUNCTUATION):
            raise line.refusal("a list of [x, y] pairs")


def _is_row(line: Line) -> bool:
    return PICTURE_ROW.fullmatch(line.text.strip()) is not None


def _from_pictures(lines: list[Line]) -> list[Entry]:
    entries = []
    for line in lines:
        if line.text.strip() and not (_is_row(line) or PICTURE_NAME.fullmatch(line.text.strip())):
            raise line.refusal("a row of # and .")
    for is_picture, run in groupby(lines, _is_row):
        if is_picture:
            rows = list(run)
            marks = ((x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row.text))
            cells = [(x, y) for x, y, mark in marks if mark == "#"]
            left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
            entries.append(Entry(rows[0].number, [(x - left, y - top) for x, y in cells]))
    return entries
