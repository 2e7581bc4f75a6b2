"""The empty square as homework: `isEmpty` and `findSquare` in `hw6.py`."""

from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from random import Random
from typing import Any, ClassVar

from fourfold.core import InputError, Search, finish
from fourfold.core.assignment import Assignment, Case, Judgment, Language
from fourfold.squares.assignment import judging, suite
from fourfold.squares.scene import SquareScene

SAMPLES = (5, 40, 200)  # points in each of the kit's files
RUN_SECONDS = 30


def _text(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


class SquareAssignment(Assignment[SquareScene]):
    """Whole points in the window from 0 to 500, and a whole k."""

    name = "square"
    handed_in: ClassVar[Mapping[Language, str]] = {"python": "hw6.py"}
    groups = suite.GROUPS

    def starter(self, language: Language) -> str:
        return _text("starter.py.txt")

    def kit(self, seed: int) -> Mapping[str, str]:
        rng = Random(f"kit {seed}")
        samples = {f"points-{count}.txt": suite.scattered(rng, count) for count in SAMPLES}
        rows = (f"| `{name}` | {finish(suite.largest(xy))} |" for name, xy in samples.items())
        task = _text("task.md").format(
            samples="\n".join(rows),
            groups="\n".join(f"| {group} | {points} |" for group, points in self.groups.items()),
        )
        inputs = {name: "".join(f"{x} {y}\n" for x, y in xy) for name, xy in samples.items()}
        return {"hw6.py": self.starter("python"), "TASK.md": task, **inputs}

    def adapter(self, language: Language) -> str:
        return _text("adapter.py.txt")

    def cases(self, seed: int, language: Language) -> Search[Sequence[Case]]:
        return suite.suite(seed)

    def case_in(self, scene: SquareScene, language: Language) -> Search[Case]:
        yield from ()
        question, k = scene.question, scene.question.k
        if question.degrees or question.pixels:
            raise InputError("findSquare takes points on a plane, and not degrees or pixels")
        if question.within:
            raise InputError("findSquare takes no outline: remove it")
        if k is None or k.denominator > 1 or question.height not in (None, k):
            raise InputError("findSquare needs a square whose side k is a whole number: set one")
        xy = question.points.xy
        if question.points.long or (xy != xy.round().clip(0, suite.SIDE)).any():
            raise InputError(f"findSquare takes points with whole x and y from 0 to {suite.SIDE}")
        case = suite.finding(suite.CROWDS, "the points in view", xy.astype(int).tolist(), int(k))
        return case._replace(call={**case.call, "seconds": RUN_SECONDS})

    def judge(self, case: Case, value: Any) -> Search[Judgment]:
        return (yield from judging.judged(case, value)).judgment

    def smaller(self, case: Case) -> Iterable[Case]:
        return suite.smaller(case)

    def scene(self, case: Case, value: Any) -> Search[SquareScene]:
        return (yield from judging.judged(case, value)).scene

    def picture(self, case: Case, value: Any) -> Search[str]:
        return (yield from judging.judged(case, value)).svg()
