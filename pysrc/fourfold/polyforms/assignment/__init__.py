"""Polyominoes as homework, in Python or in Prolog."""

from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from typing import Any, ClassVar

from fourfold.core import InputError, Search, finish
from fourfold.core.assignment import Assignment, Call, Case, Judgment, Language
from fourfold.polyforms.assignment.diagnosis import EIGHT_NEIGHBORS, FAR, FAULTS, Finding, diagnose
from fourfold.polyforms.check import every_form
from fourfold.polyforms.draw import sheet
from fourfold.polyforms.scene import PolyominoScene
from fourfold.polyforms.shapes import is_polyomino, normalize

SIZES = {
    "base case": (1,),
    "small sizes": (2, 3),
    "well formed": (4, 5),
    "none missing": (4, 5),
    "no copies": (4, 5),
    "larger sizes": (6, 7),  # past the sample answers, and up to the first shape with a hole
}
# These groups look for some faults only, so that one mistake does not cost every point.
SOUGHT = {
    "well formed": ("repeated cell", "wrong size", "disconnected", "not normalized"),
    "none missing": ("missing",),
    "no copies": ("copy",),
}
SAMPLED = range(1, 6)
LARGEST_RUN = 10
BOUND_CALL = "polyomino(1, [[0, 0]])"


class PolyominoAssignment(Assignment[PolyominoScene]):
    """List the free polyominoes of n cells, each once and normalized."""

    name = "polyominoes"
    handed_in: ClassVar = {"python": "polyominoes.py", "prolog": "a4.pro"}
    groups: ClassVar = dict(zip(SIZES, (10, 10, 20, 20, 20, 20), strict=True))
    signature: ClassVar = {"prolog": Call(function="student_name", arguments=[], seconds=5)}

    def starter(self, language: Language) -> str:
        """The file that a student fills in."""
        return _text({"python": "starter.py.txt", "prolog": "starter.pro"}[language])

    def kit(self, seed: int) -> Mapping[str, str]:
        """The starters, the task sheet, and the lists for small sizes. No seed changes them."""
        kit = {name: self.starter(language) for language, name in self.handed_in.items()}
        for n in SAMPLED:
            shapes = finish(every_form(n, "free"))
            kit[f"answers-{n}.txt"] = "".join(f"{list(map(list, cells))}\n" for cells in shapes)
        return {"TASK.md": _text("task.md"), **kit}

    def adapter(self, language: Language) -> str:
        """Source that collects a program's shapes."""
        return _text({"python": "adapter.py.txt", "prolog": "adapter.pro"}[language])

    def cases(self, seed: int, language: Language) -> Search[Sequence[Case]]:
        """The same tests for every seed, since a size has only one list."""
        yield from ()
        cases = [_listing(group, n) for group, sizes in SIZES.items() for n in sizes]
        cases[-1].call["arguments"].append(FAR)  # last, since it leaves the program in mid-work
        if language == "prolog":
            call = Call(function="bound_call", arguments=[1], seconds=_seconds(1))
            cases.insert(0, Case("base case", BOUND_CALL, call))
        return cases

    def case_in(self, scene: PolyominoScene, language: Language) -> Search[Case]:
        """The free shapes of the scene's size."""
        yield from ()
        if scene.n > LARGEST_RUN:
            raise InputError(f"a program is run on at most {LARGEST_RUN} cells: choose fewer")
        return _listing("run", scene.n)

    def judge(self, case: Case, value: Any) -> Search[Judgment]:
        """Name the mistake that best explains a list."""
        return (yield from _finding(case, value)).judgment

    def smaller(self, case: Case) -> Iterable[Case]:
        """Every lesser size, from the least."""
        return [_listing(case.group, n) for n in range(1, _size(case))]

    def scene(self, case: Case, value: Any) -> Search[PolyominoScene]:
        """The right list, with the shape that is copied or missing selected.

        For a program that gives a cell eight neighbors, it is the list that those lead to.
        """
        n, finding = _size(case), (yield from _finding(case, value))
        faulty = (card.cells for card in finding.cards if card.fault)
        grid = "king" if finding.judgment.kind == EIGHT_NEIGHBORS else "square"
        shapes = (normalize(cells) for cells in faulty if is_polyomino(cells, n, grid=grid))
        return PolyominoScene(n, selected=next(shapes, None), grid=grid)

    def picture(self, case: Case, value: Any) -> Search[str]:
        """The program's shapes with the faulty ones marked, and those that it lacks."""
        finding = yield from _finding(case, value)
        return sheet(finding.cards, finding.judgment.sentence)


def _text(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _seconds(n: int) -> float:
    """Enough to compare every new shape with every kept one, in all eight ways, many times over."""
    return 5 if n <= 4 else {5: 10, 6: 30}.get(n, 90)


def _listing(group: str, n: int) -> Case:
    return Case(group, f"n = {n}", Call(function="shapes", arguments=[n], seconds=_seconds(n)))


def _size(case: Case) -> int:
    return int(case.call["arguments"][0])


def _finding(case: Case, value: Any) -> Search[Finding]:
    if case.call["function"] == "shapes":
        return (yield from diagnose(_size(case), value, SOUGHT.get(case.group, FAULTS)))
    cards = (yield from diagnose(1, [[[0, 0]]] if value is True else [])).cards
    if value is True:
        return Finding(Judgment(True, f"{BOUND_CALL} succeeds."), cards)
    sentence = f"{BOUND_CALL} must succeed, and does not: the base case is that one shape."
    return Finding(Judgment(False, sentence, "no base case"), cards)
