"""What the readers share: lines, and the claim that there is no answer."""

import re
from typing import NamedTuple

from fourfold.search import InputError
from fourfold.search.errors import quoted

NO_ANSWER = re.compile(
    r"""\s*(
        (no|none|false|impossible|not\ found|no\ solutions?)[.!]?\s*$
      | (empty\ )?(square|rectangle)\ not\ found\b
      | (there\ is\ )?no\ (empty\ |such\ )?(square|rectangle|tiling|coloring)\b
      | \{\s*"status"\s*:\s*"impossible"
    )""",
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
    return [Line(*numbered) for numbered in enumerate(text.rstrip().split("\n"), 1)]


def claims_none(text: str) -> bool:
    """Whether the text says that the problem has no answer.

    >>> claims_none("Empty square not found"), claims_none("none"), claims_none("none\\nred")
    (True, True, False)
    """
    return NO_ANSWER.match(text) is not None
