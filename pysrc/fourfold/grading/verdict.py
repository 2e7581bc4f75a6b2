"""What grading gives: every mistake, in words and in data, and a picture of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fourfold.formats.text import counted

TOLD_OF_A_KIND = 8


@dataclass(frozen=True)
class Mistake:
    """One thing that is wrong. Its `facts` are for scripts."""

    kind: str
    sentence: str
    facts: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Verdict:
    """An answer is right when it has no mistakes, and `praise` then says what it achieves."""

    praise: str
    mistakes: Sequence[Mistake]
    draw: Callable[[str], str]
    facts: dict[str, Any] = field(default_factory=dict)
    remark: str = ""
    sketch: str = ""  # a text picture, for the terminal
    swatches: Mapping[str, str] = field(default_factory=dict)  # the fill of each phrase for a color

    @property
    def right(self) -> bool:
        """Whether there is no mistake."""
        return not self.mistakes

    @property
    def sentence(self) -> str:
        """The verdict in one line."""
        if self.right:
            return f"Right: {self.praise}."
        return f"Wrong: {counted(len(self.mistakes), 'mistake')}. {self.remark}".strip()

    def reasons(self) -> Iterator[str]:
        """A sentence for each of the first few mistakes of every kind."""
        for kind in dict.fromkeys(mistake.kind for mistake in self.mistakes):
            alike = [mistake.sentence for mistake in self.mistakes if mistake.kind == kind]
            yield from alike[:TOLD_OF_A_KIND]
            if len(alike) > TOLD_OF_A_KIND:
                yield f"And {len(alike) - TOLD_OF_A_KIND:,} more like that."

    def svg(self) -> str:
        """The answer, with its mistakes marked."""
        return self.draw(self.sentence)


def some_of(words: Sequence[str]) -> str:
    """A list in words, cut short if it is long.

    >>> some_of("abc"), some_of("abcdefghij")
    ('a, b and c', 'a, b, c, d, e, f, g, h and 2 more')
    """
    told, untold = list(words[:TOLD_OF_A_KIND]), len(words) - TOLD_OF_A_KIND
    *first, last = [*told, f"{untold:,} more"] if untold > 0 else told
    return f"{', '.join(first)} and {last}" if first else last
