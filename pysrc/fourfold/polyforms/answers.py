"""Lists of shapes: as pairs in brackets, in a Prolog transcript, or as text pictures."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from fourfold.core import InputError
from fourfold.core.words import at
from fourfold.formats.claims import Line, lines_of
from fourfold.polyforms.prolog import replies, without_talk
from fourfold.polyforms.shapes import Cell
from fourfold.tiling.files import read_picture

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
ASIDE = re.compile(r"(%|//|^ *#(?!\d+[:.)]? *[\[({{])).*", re.MULTILINE)
CHATTER = re.compile(
    r"""\b\w++\s*+=(?=\s*+(\[|@)) | \b\w++\ =\ \d++ | "\w++":(\s*+"\w*+")?
      | \(\d++\ ms\) | \b(yes|no|true|false)\b""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
PUNCTUATION = ' \t\xa0@[]{}()|?;,."'
MEANT_AS_ANSWER = re.compile(r"=|[\[(]\s*-?\w+\s*[,|]")
LIST_OF_LISTS = re.compile(r"\[\s*[\[(]")
PICTURE_ROW = re.compile(r"[#.]+(?: +[#.]+)*")
PICTURE_NAME = re.compile(rf"[A-Z]'?( \d+°)?|{LABEL}")


class Entry(NamedTuple):
    """The cells as they were written, and the line where they begin.

    In a Prolog session, `query` is the line of the query that they answer.
    """

    line: int
    cells: list[Cell]
    query: int = 0


def read_shapes(text: str) -> list[Entry]:
    """Every shape in the text.

    >>> read_shapes("?- domino(P).\\nP = [[0, 0],\\n [0, 1]] ? ;\\nno")
    [Entry(line=2, cells=[(0, 0), (0, 1)], query=1)]
    """
    last, text = lines_of(text)[-1], without_talk(text)
    entries = _from_session(text) if "?-" in text else _from_text(text, 1, is_reply=False)
    if not entries:
        raise InputError(f"line {last.number}: the answer ends without a single shape")
    return entries


def answer_for(n: int, entries: Sequence[Entry]) -> Sequence[Entry]:
    """Of a session's replies, the one that is meant as the list for n: the last with such shapes.

    If each query gave a single shape, they are the list together.
    """
    lists = [list(reply) for _, reply in groupby(entries, lambda entry: entry.query)]
    fitting = [reply for reply in lists if _usual_size(reply) == n]
    several = [reply for reply in fitting if len(reply) > 1]
    if several or n <= 2:  # where one shape may be the whole list
        return (several or fitting or [list(entries)])[-1]
    return [entry for entry, *_ in fitting] or entries


def _usual_size(entries: Sequence[Entry]) -> int:
    return Counter(len(entry.cells) for entry in entries).most_common(1)[0][0]


def _from_session(text: str) -> list[Entry]:
    """A reply that cannot be read is no matter once a later query has given shapes."""
    entries: list[Entry] = []
    unread = None
    for line, reply in replies(text):
        try:
            shapes = _from_text(reply, line, is_reply=True)
        except InputError as error:
            unread = error if LIST_OF_LISTS.search(reply) or not entries else unread
        else:
            entries += [entry._replace(query=line) for entry in shapes]
            unread = None if shapes else unread
    if unread:
        raise unread
    return entries


def _from_text(text: str, first: int, is_reply: bool) -> list[Entry]:
    lines = [Line(*numbered) for numbered in enumerate(text.split("\n"), first)]
    if not SHAPE.search(text) and any(_is_row(line) and "#" in line.text for line in lines):
        return _from_pictures(lines, is_reply)
    text = ASIDE.sub("", text)
    _require_nothing_else(text, lines, is_reply)
    entries, line, position = [], first, 0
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


def _from_pictures(lines: list[Line], is_reply: bool) -> list[Entry]:
    entries = []
    for line in [] if is_reply else lines:
        if line.text.strip() and not (_is_row(line) or PICTURE_NAME.fullmatch(line.text.strip())):
            raise line.refusal("a row of # and .")
    for is_picture, run in groupby(lines, _is_row):
        if is_picture:
            rows = list(run)
            with at(f"line {rows[0].number}"):
                cells = read_picture([row.text for row in rows])
            left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
            entries.append(Entry(rows[0].number, [(x - left, y - top) for x, y in cells]))
    return entries
