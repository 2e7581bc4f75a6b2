"""What grading gives: every mistake, in words and in data, and a picture of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fourfold.core.errors import InputError
from fourfold.core.words import TOLD_OF_A_KIND, counted


@dataclass(frozen=True)
class Mistake:
    """One thing that is wrong. Its `facts` are for scripts."""

    kind: str
    sentence: str
    facts: dict[str, Any] = field(default_factory=dict)


def another_problem(why: str) -> InputError:
    """The refusal of a link or a scene that does not answer what was asked."""
    return InputError(f"that is an answer to another problem: {why}")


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

    def __bool__(self) -> bool:
        return self.right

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

    _repr_svg_ = svg
