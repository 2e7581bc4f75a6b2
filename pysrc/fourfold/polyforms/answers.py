"""Lists of shapes: as cells in brackets, in a Prolog transcript, or as text pictures."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from fourfold.core import InputError
from fourfold.core.words import at
from fourfold.formats.claims import QUERY, Line, lines_of
from fourfold.polyforms.grids import TRIANGLE
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice
from fourfold.polyforms.pictures import shape_in
from fourfold.polyforms.shapes import as_cells

NUMBER = r"\s*+-?(?:\d\n?){1,9}+\s*+"  # a terminal may wrap a line anywhere
CELL = rf"[\[(]{NUMBER},{NUMBER}(?:,{NUMBER})?+[\])]"
LABEL = (
    r"^ *+(?:(?:[A-Za-z]++ ?#?|#)\d++[:.)]?|\d++[:.)]|[A-Za-z]++'?:)"  # "Shape 1:", "2." or "L:"
)
BRACKETED = rf"[\[({{]\s*+(?:{CELL}\s*+,?\s*+)++[\])}}]"
ONE_LINE = rf"{CELL}(?:[ \t,]*+{CELL})++(?=[ \t.;]*+$)"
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
PICTURE_ROWS = {  # by grid: a row, and its description
    "triangle": (re.compile(r"[v^.][v^. ]*"), "a row of ^, v and ."),
    "cube": (re.compile(r"[#.][#.| ]*"), "a row of # and ., with | between the layers"),
}
PICTURE_ROW = re.compile(r"[#.][#. ]*"), "a row of # and ."
PICTURE_NAME = re.compile(rf"[A-Z][a-z]*'?( \d+°)?|{LABEL}")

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


def read_shapes(text: str, lattice: Lattice = SQUARE) -> list[Entry]:
    """Every shape in the text.

    >>> read_shapes("?- domino(P).\\nP = [[0, 0],\\n [0, 1]] ? ;\\nno")
    [Entry(line=2, cells=[(0, 0), (0, 1)], query=1)]
    """
    last = lines_of(text)[-1]
    text = _blanked(SYSTEM_TALK, LONG_QUERY.sub("?- query.", COLOR_CODE.sub("", text)))
    entries = _from_session(text, lattice) if "?-" in text else _from_text(text, 1, False, lattice)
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


def _from_session(text: str, lattice: Lattice) -> list[Entry]:
    """A reply that cannot be read is no matter once a later query has given shapes."""
    entries: list[Entry] = []
    line, unread = 1, None
    for reply in BOUNDARY.split(text):
        try:
            shapes = _from_text(reply, line, True, lattice)
        except InputError as error:
            unread = error if LIST_OF_LISTS.search(reply) or not entries else unread
        else:
            entries += [entry._replace(query=line) for entry in shapes]
            unread = None if shapes else unread
        line += reply.count("\n")
    if unread:
        raise unread
    return entries


def _from_text(text: str, first: int, is_reply: bool, lattice: Lattice) -> list[Entry]:
    lines = [Line(*numbered) for numbered in enumerate(text.split("\n"), first)]
    rows = (line.text for line in lines if _is_row(line, lattice))
    if not SHAPE.search(text) and any(row.strip(". |\t") for row in rows):
        return _from_pictures(lines, is_reply, lattice)
    text = ASIDE.sub("", text)
    _require_nothing_else(text, lines, is_reply, lattice)
    entries, line, position = [], first, 0
    for shape in SHAPE.finditer(text):
        start, pairs = max(shape.start(1), shape.start(2)), shape[1] or shape[2]
        line, position = line + text.count("\n", position, start), start
        written = re.findall(CELL, pairs.replace("\n", ""))
        cells = [tuple(map(int, cell[1:-1].split(","))) for cell in written]
        if any(len(cell) != len(lattice.units[0]) for cell in cells):
            raise lines[line - first].refusal(f"{_wanted(lattice)} of the {lattice.name} grid")
        with at(f"line {line}"):
            entries.append(Entry(line, as_cells(cells, lattice) if lattice is TRIANGLE else cells))
    return entries


def _require_nothing_else(
    text: str, lines: list[Line], is_transcript: bool, lattice: Lattice
) -> None:
    """Refuse what is left once the shapes are out. Prolog may talk, but not in broken lists."""
    rest = _blanked(CHATTER, _blanked(SHAPE, text, "@"))
    for line, left in zip(lines, rest.split("\n"), strict=False):
        if re.search(r"\|\s*\.\.\.", left):
            raise InputError(f"line {line.number}: Prolog cut this list short: print it by write/1")
        if MEANT_AS_ANSWER.search(left) if is_transcript else left.strip(PUNCTUATION):
            raise line.refusal(_wanted(lattice))


def _wanted(lattice: Lattice) -> str:
    return "a list of " + ("[x, y] pairs" if len(lattice.units[0]) == 2 else "[x, y, z] triples")


def _is_row(line: Line, lattice: Lattice) -> bool:
    row, _ = PICTURE_ROWS.get(lattice.name, PICTURE_ROW)
    return row.fullmatch(line.text.strip()) is not None


def _from_pictures(lines: list[Line], is_reply: bool, lattice: Lattice) -> list[Entry]:
    entries = []
    for line in [] if is_reply else lines:
        text = line.text.strip()
        if text and not (_is_row(line, lattice) or PICTURE_NAME.fullmatch(text)):
            raise line.refusal(PICTURE_ROWS.get(lattice.name, PICTURE_ROW)[1])
    for is_picture, run in groupby(lines, lambda line: _is_row(line, lattice)):
        if is_picture:
            rows = list(run)
            if (cells := shape_in([row.text for row in rows], lattice)) is None:
                raise InputError(
                    f"line {rows[0].number}: this picture's marks are out of step with the "
                    f"{lattice.name} grid: see how --pictures draws them"
                )
            entries.append(Entry(rows[0].number, sorted(cells, key=lambda cell: cell[::-1])))
    return entries
