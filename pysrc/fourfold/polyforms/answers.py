"""Lists of shapes: as pairs in brackets, in a Prolog transcript, or as text pictures."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from math import gcd
from typing import NamedTuple

from fourfold.core import InputError
from fourfold.formats.claims import QUERY, Line, lines_of
from fourfold.polyforms.lattice import SQUARE, Cell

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

# What else is in a Prolog session.
COLOR_CODE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
SYSTEM_TALK = re.compile(
    r"""^\ *(?:Warning|ERROR):.*(?:\n\t.*)*          # older versions go on after a tab
      | ^\ *(?:Correct\ to|Exception|Call|Exit|Redo|Fail):.*
      | ^(?!.*\?-).*\b(?:swipl|gprolog)\b.*          # the shell's line that starts it
      | ^.*\[write\]\ *$                             # cut short, and about to be written whole
      | ^\|(?:\ {4}|:).*                             # the rest of a long query
    """,
    re.VERBOSE | re.MULTILINE,
)
LONG_QUERY = re.compile(r"\?-.*(?=\n\| {4})")
BOUNDARY = re.compile(rf"{QUERY.pattern}|(?<=\]\.)(?=\n\n)")  # from a pipe, there are no prompts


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
    last = lines_of(text)[-1]
    text = _blanked(SYSTEM_TALK, LONG_QUERY.sub("?- query.", COLOR_CODE.sub("", text)))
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


def _blanked(pattern: re.Pattern[str], text: str, mark: str = "") -> str:
    """The text with a mark in place of each match. Every line keeps its number."""
    return pattern.sub(lambda match: mark + "\n" * match[0].count("\n"), text)


def _usual_size(entries: Sequence[Entry]) -> int:
    return Counter(len(entry.cells) for entry in entries).most_common(1)[0][0]


def _from_session(text: str) -> list[Entry]:
    """A reply that cannot be read is no matter once a later query has given shapes."""
    entries: list[Entry] = []
    line, unread = 1, None
    for reply in BOUNDARY.split(text):
        try:
            shapes = _from_text(reply, line, is_reply=True)
        except InputError as error:
            unread = error if LIST_OF_LISTS.search(reply) or not entries else unread
        else:
            entries += [entry._replace(query=line) for entry in shapes]
            unread = None if shapes else unread
        line += reply.count("\n")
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
    rest = _blanked(CHATTER, _blanked(SHAPE, text, "@"))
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
            marks = [(x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row.text)]
            columns = [x for x, _, mark in marks if mark in "#."]
            pitch = gcd(*(x - columns[0] for x in columns)) or 1  # marks may stand apart
            cells = SQUARE.normalized((x // pitch, y) for x, y, mark in marks if mark == "#")
            entries.append(Entry(rows[0].number, sorted(cells, key=lambda cell: cell[::-1])))
    return entries
