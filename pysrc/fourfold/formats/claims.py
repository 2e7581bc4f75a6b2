"""What the readers share: lines, what surrounds an answer, and the claim that there is none."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from fourfold.core import InputError, limits
from fourfold.core.errors import quoted
from fourfold.formats.jsontext import looks_like_json, read_json
from fourfold.formats.points.rows import Rows
from fourfold.formats.text import require_few_lines

HEADING = re.compile(r"(?:\s*+(?:#+[ \t]|%|//|\"?sep=).*\n)++(?:[ \t]*\n)*+")
QUERY = re.compile(r"(?<!\S)(?:\| ?)?\?-(?:.*?(?<!\.)\.(?![a-z\d.])|[^=\[\n]*)")  # to its full stop
SIGN_OFF = re.compile(
    r"%.*|\(\d+ ms\)|\b(?:yes|no|true|false)\b\.?|[?;.](?=[ ?;]*+$)", re.MULTILINE
)
NUMERAL = re.compile(r"[-+]?[0-9]{1,40}(\.[0-9]{0,40})?(e[-+]?[0-9]{1,2})?")
WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")  # as East Asian keyboards type
FOOTER = re.compile(r"^[\d,]+ points?, window .*", re.MULTILINE)  # as `fourfold square` prints it
NO_ANSWER = re.compile(
    r"""(?: no | none | false | impossible | not\ found
          | (?:empty\ )?(?:square|rectangle)\ not\ found
            (?::\ (?:every|no)\ [\w ×.]+?(?:\ the\ largest\ empty\ [\w ×.]+,\ at\ \([^()]+\))?)?
          | (?:there\ is\ )?no\ (?:empty\ |such\ |[\d.]+\ ?[x×]\ ?[\d.]+\ )*
            (?:square|rectangle|tiling|colou?ring|solution)s?
            (?:\ (?:is|was|can|be|found|exists?|fits|possible
                  |(?:of|in|for)\ (?:the|this)\ [a-z]+
                  |of\ (?:size|side)\ [\d.]+ | with\ \w+\ colou?rs))*
        )[.!]?""",
    re.IGNORECASE | re.VERBOSE,
)


class Line(NamedTuple):
    """Some text, and the number of the line that it is on."""

    number: int
    text: str

    def refusal(self, expected: str) -> InputError:
        """The complaint that this is not what was expected."""
        found = quoted(self.text.strip())
        return InputError(f"line {self.number}: expected {expected}, not {found}")


def lines_of(text: str) -> list[Line]:
    """The lines, up to the last that is not blank."""
    if not text.strip():
        raise InputError("line 1: the answer is empty")
    require_few_lines(text, limits.ANSWER_LINES)
    return [Line(*numbered) for numbered in enumerate(text.rstrip().split("\n"), 1)]


def answer_lines(text: str) -> list[Line]:
    """The lines of a single answer, without the comments above it or a Prolog session around it.

    >>> answer_lines("# Ada\\n1"), answer_lines("?- go(X).\\nX = 1 ? ;\\nno")
    ([Line(number=2, text='1')], [Line(number=2, text='X = 1')])
    """
    first, *parts = QUERY.split(text)
    if not parts:
        heading = HEADING.match(text)
        return lines_of(text)[heading[0].count("\n") if heading else 0 :] or lines_of("")
    replies, above = [], first.count("\n")
    for part in parts:
        if re.search(r"[=\[]", reply := SIGN_OFF.sub("", part)):
            replies.append([Line(above + k, said) for k, said in lines_of(reply) if said.strip()])
        above += part.count("\n")
    if len(replies) != 1:
        number = replies[1][0].number if replies else first.count("\n") + 1
        raise InputError(f"line {number}: expected one query with an answer, not {len(replies):,}")
    return replies[0]


def rows_of(lines: Sequence[Line]) -> Rows:
    """The lines as a table, whose rows keep their numbers."""
    texts = {line.number: line.text for line in lines}
    return Rows("\n".join(texts.get(k, "") for k in range(1, max(texts) + 1)), hash_names=True)


def whole(word: str) -> str | None:
    """The plain spelling of a whole number, or None for any other word.

    >>> whole("007"), whole("1.200e+01"), whole("1.5")
    ('7', '12', None)
    """
    word = word.translate(WIDE_DIGITS)
    if NUMERAL.fullmatch(word) and (number := Decimal(word)) == int(number):
        return str(int(number))
    return None


def claims_none(text: str) -> bool:
    """Whether the text says that the problem has no answer, and says nothing else.

    >>> claims_none("Empty square not found"), claims_none("none"), claims_none("none\\nred")
    (True, True, False)
    """
    if looks_like_json(text):
        return '"impossible"' in text and read_json(text).get("status") == "impossible"
    heading = HEADING.match(text)
    said = FOOTER.sub("", text[heading.end() if heading else 0 :])
    return NO_ANSWER.fullmatch(said.strip()) is not None
