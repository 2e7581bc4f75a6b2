"""A Prolog session, cut into the replies to its queries."""

import re
from typing import NamedTuple

from fourfold.formats.claims import QUERY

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


class Reply(NamedTuple):
    """What followed a query, and the line where it begins."""

    line: int
    text: str


def without_talk(text: str) -> str:
    """The text without Prolog's warnings and errors. Every line keeps its number."""
    text = LONG_QUERY.sub("?- query.", COLOR_CODE.sub("", text))
    return SYSTEM_TALK.sub(lambda talk: "\n" * talk[0].count("\n"), text)


def replies(text: str) -> list[Reply]:
    """The replies in a session. Whatever precedes the first query counts as one.

    >>> replies("?- a.\\ntrue.\\n?- b.\\nfalse.")[1:]
    [Reply(line=1, text='\\ntrue.\\n'), Reply(line=3, text='\\nfalse.')]
    """
    found, line = [], 1
    for part in BOUNDARY.split(text):
        found.append(Reply(line, part))
        line += part.count("\n")
    return found
