"""From the faults in a program's list of shapes to the mistake that most likely made them."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from fourfold.core import Search
from fourfold.core.assignment import Judgment
from fourfold.core.errors import quoted
from fourfold.core.verdict import Mistake
from fourfold.core.words import counted
from fourfold.polyforms.answers import Entry
from fourfold.polyforms.check import standard_form
from fourfold.polyforms.draw import Card
from fourfold.polyforms.grade import grade_shapes
from fourfold.polyforms.grids import KING
from fourfold.polyforms.lattice import Cell
from fourfold.polyforms.names import name_of

# A fault often causes those after it, so the first that is found is the one to tell.
FAULTS = ("repeated cell", "wrong size", "disconnected", "not normalized", "copy", "missing")
ADVICE = {
    "repeated cell": "Add a cell only if the shape does not have it yet.",
    "wrong size": "Each step should add one cell to a shape of one cell fewer.",
    "disconnected": "Add a cell only beside one that the shape has.",
    "not normalized": "Slide each shape back to the axes after growing or turning it.",
    "missing": "Try every side of every cell, and drop a shape only if it is a true copy.",
}
EIGHT_NEIGHBORS = "eight neighbors"
FAR = 13  # cells: a program is only started on this size, which no table reaches
MOST_SHAPES = 5000  # the adapters stop collecting once they have more
MOST_CELLS, FARTHEST = 100, 10**6
SHOWN_WHOLE = 40  # shapes: of a longer list, the picture has only the faulty ones


class Finding(NamedTuple):
    """A judgment, and the cards that show it."""

    judgment: Judgment
    cards: Sequence[Card]


def diagnose(n: int, value: Any, sought: Collection[str] = FAULTS) -> Search[Finding]:
    """Judge an adapter's value by some kinds of fault. Half the shapes must always be there."""
    endless = isinstance(value, dict) and "endless" in value
    short = isinstance(value, dict) and "short" in value
    listed = value["endless"] if endless else value["short"] if short else value
    unreadable = _unreadable(listed)
    shapes = [] if unreadable else [[tuple(map(int, cell)) for cell in cells] for cells in listed]
    entries = [Entry(number, cells) for number, cells in enumerate(shapes, 1)]
    verdict = yield from grade_shapes(n, "free", entries)
    expected = verdict.facts["expected"]
    if 2 * verdict.facts["found"] < expected:
        sought = FAULTS
    mistakes = [mistake for mistake in verdict.mistakes if mistake.kind in sought]
    mistakes.sort(key=lambda mistake: FAULTS.index(mistake.kind))
    gives = f"gives {counted(len(shapes), 'shape')}"
    tally = gives + ("." if len(shapes) == expected else f", and not {expected:,}.")
    if unreadable:
        kind, words = "not a list of shapes", unreadable
    elif endless and shapes:
        kind = "no guard"
        words = (
            f"{gives}, and then never ends when asked for another. "
            "The recursive clause needs a guard, such as N > 1."
        )
    elif endless:
        kind = "endless"
        words = "never answers. The recursion needs a base case, and a guard such as N > 1."
    elif not shapes:
        kind, words = _nothing(n)
    elif len(shapes) > MOST_SHAPES:
        kind, words = "too many", f"gives over {MOST_SHAPES:,} shapes, and not {expected:,}."
    elif mistakes and "grid" in verdict.facts:
        kind, words = EIGHT_NEIGHBORS, f"{tally} {verdict.remark}"
    elif mistakes:
        kind, why = _explained(mistakes[0], shapes, n)
        words = f"{tally} {why}"
    elif short:
        kind = "table"
        words = (
            f"is right, but for n = {FAR} it gives up almost at once. Lists that are written "
            "out by hand stop somewhere: grow the shapes of any size from those of a cell fewer."
        )
    elif verdict.right:
        kind, words = "", f"is right: {verdict.praise}."
    else:
        kind, words = "", f"{tally} Its faults are left to other tests."
    judgment = Judgment(not kind, f"For n = {n} the program {words}", kind)
    return Finding(judgment, _cards(shapes, mistakes))


def _unreadable(value: Any) -> str:
    """What keeps a value from being a list of shapes, if anything does."""
    if value is None:
        return "returns None. It must return its shapes, and not only print them."
    if not isinstance(value, list):
        return f"gives {quoted(value)}, which is not a list of shapes."
    for number, cells in enumerate(value, 1):
        if not (isinstance(cells, list) and len(cells) <= MOST_CELLS and all(map(_is_cell, cells))):
            return (
                f"gives {quoted(cells)} as shape {number}. A shape is a list of n pairs of "
                "whole numbers, such as [[0, 0], [0, 1]] for n = 2."
            )
    return ""


def _is_cell(cell: Any) -> bool:
    return (
        isinstance(cell, list)
        and len(cell) == 2
        and all(type(at) in (int, float) and abs(at) < FARTHEST and at % 1 == 0 for at in cell)
    )


def _nothing(n: int) -> tuple[str, str]:
    if n == 1:
        return "no base case", "gives no shape. The base case is the one shape [[0, 0]]."
    return "no shapes", (
        "gives no shape. Lists that are written out by hand stop somewhere: "
        f"grow these shapes from those of {counted(n - 1, 'cell')}."
    )


def _explained(mistake: Mistake, shapes: Sequence[list[Cell]], n: int) -> tuple[str, str]:
    """The name of the likely mistake, and the evidence with advice."""
    if mistake.kind == "copy":
        return _copies([cells if len(set(cells)) == len(cells) == n else [] for cells in shapes])
    if mistake.kind == "missing":
        return "missing", f"{mistake.sentence} {ADVICE['missing']}"
    cells = mistake.facts["cells"]
    shown = f"Shape {mistake.facts['index'] + 1}, {[list(cell) for cell in cells]},"
    if mistake.kind == "disconnected" and len(KING.islands(cells)) == 1:
        return "corners", (
            f"{shown} hangs together only by a corner. A cell has four neighbors, not eight."
        )
    fault = mistake.sentence.split(" ", 2)[2]  # what follows "Shape 3"
    return mistake.kind, f"{shown} {fault} {ADVICE[mistake.kind]}"


def _copies(shapes: Sequence[list[Cell]]) -> tuple[str, str]:
    """The plainest likeness that the program overlooks."""
    if pair := _first_twins(shapes, "fixed"):
        first, second = (shapes[number - 1] for number in pair)
        advice = "Keep a shape only if it is new."
        if first != second:
            advice = "Normalize shapes and sort their cells before comparing them."
        return "copies", f"Shape {pair[1]} is shape {pair[0]} again. {advice}"
    if pair := _first_twins(shapes, "one-sided"):
        return "missed turns", (
            f"Shape {pair[1]} is shape {pair[0]} turned, as in a list of fixed polyominoes. "
            "Compare all four turns of a shape, and the mirror image of each."
        )
    pair = _first_twins(shapes, "free")
    return "missed reflections", (
        f"Shape {pair[1]} is the mirror image of shape {pair[0]}, as in a list of one-sided "
        "polyominoes. Compare the mirror image of each turn too."
    )


def _first_twins(shapes: Sequence[list[Cell]], kind: str) -> tuple[int, ...]:
    """The numbers of the first two shapes that are one, or no numbers."""
    seen: dict[object, int] = {}
    for number, cells in enumerate(shapes, 1):
        if cells and (twin := seen.setdefault(standard_form(cells, kind), number)) != number:
            return twin, number
    return ()


def _cards(shapes: Sequence[list[Cell]], mistakes: Sequence[Mistake]) -> list[Card]:
    cards = [Card(cells, f"Shape {number}") for number, cells in enumerate(shapes, 1)]
    for mistake in reversed(mistakes):
        if mistake.kind != "missing":
            card = cards[index := mistake.facts["index"]]
            twice = [cell for cell in card.cells if card.cells.count(cell) > 1]
            cards[index] = card._replace(fault=mistake.kind, marked=twice)
    if mistakes and len(cards) > SHOWN_WHOLE:
        cards = [card for card in cards if card.fault]
    missing = (mistake.facts["cells"] for mistake in mistakes if mistake.kind == "missing")
    forms = (tuple(map(tuple, cells)) for cells in missing)
    return cards + [Card(form, name_of(form, "free") or "", "missing") for form in forms]
