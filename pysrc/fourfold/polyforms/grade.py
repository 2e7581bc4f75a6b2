"""Grading a list of shapes."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any

from fourfold.core import InputError, Progress, Search, limits, whole_number
from fourfold.core.verdict import Mistake, Verdict
from fourfold.core.words import TOLD_OF_A_KIND, counted
from fourfold.polyforms.answers import Entry, answer_for, read_shapes
from fourfold.polyforms.catalog import search_catalog
from fourfold.polyforms.check import every_form, standard_form, touches_axes
from fourfold.polyforms.draw import Card, sheet
from fourfold.polyforms.filters import NO_FILTER, Filter
from fourfold.polyforms.grids import KING
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice, Shape
from fourfold.polyforms.names import name_of
from fourfold.polyforms.scene import PolyominoScene
from fourfold.polyforms.words import JOINS, of_degree, polyform, polyforms
from fourfold.polyforms.writing import side_by_side

SHAPES_AT_A_TIME = 100


def grade_shapes(
    n: int, kind: str, entries: Sequence[Entry], only: Filter = NO_FILTER, lattice: Lattice = SQUARE
) -> Search[Verdict]:
    """Judge a list that should hold each shape once, in any order and lying any way."""
    most = limits.CHECKED_DEGREE[lattice.name][kind]
    whole_number(n, f"to check a list of {kind} {polyforms(lattice)}, n", 1, most)
    wanted = dict.fromkeys((yield from _wanted(n, kind, only, lattice)))
    everything, entries = entries, answer_for(n, entries)
    part = f" from line {entries[0].line}" if len(entries) < len(everything) else ""
    trait = f" {only.describe(lattice)}".rstrip()
    seen: dict[Shape, str] = {}
    mistakes, cards = [], []
    for number, (line, cells, _) in enumerate(entries, 1):
        who = f"shape {number}" + ("" if line == number else f" (line {line})")
        faults = list(_malformed(cells, n, lattice))
        if not faults:
            form = standard_form(cells, kind, lattice)
            faults = list(_out_of_place(cells, form, wanted, seen.get(form), lattice))
            seen.setdefault(form, who)
        for fault, words in faults:
            place = {"index": number - 1, "line": line, "cells": cells}
            mistakes.append(Mistake(fault, f"{who.capitalize()} {words}.", place))
        if faults:
            twice = [cell for cell, times in Counter(cells).items() if times > 1]
            cards.append(Card(cells, f"Shape {number}", faults[0][0], twice))
        if number % SHAPES_AT_A_TIME == 0:
            yield Progress("Checking the shapes", number / len(entries))
    missing = [form for form in wanted if form not in seen]
    mistakes += [_missing(form, kind, lattice) for form in missing]
    cards += [Card(form, name_of(form, kind, lattice) or "", "missing") for form in missing]
    cards = cards or [Card(entry.cells, str(k)) for k, entry in enumerate(entries, 1)]
    found = len(wanted) - len(missing)
    facts: dict[str, Any] = {"listed": len(entries), "found": found, "expected": len(wanted)}
    remark = f"{'The reply' if part else 'It'}{part} has {found:,} of the "
    remark += f"{counted(len(wanted), 'shape')}{trait}."
    if lattice is SQUARE and mistakes and (yield from _are_polykings(entries)):
        facts["grid"], remark = KING.name, eight_neighbors(n, kind)
    return Verdict(
        f"every {kind} {polyform(lattice)} of {counted(n, 'cell')}{trait} is there once, "
        + f"{found:,} in all"
        + (part and f", in the reply{part}"),
        mistakes,
        partial(sheet, cards, lattice=lattice),
        facts,
        remark=remark,
        sketch=side_by_side(missing[:TOLD_OF_A_KIND], lattice),
    )


def eight_neighbors(n: int, kind: str) -> str:
    """What to tell someone whose polyominoes are polykings."""
    flag = "" if kind == "free" else f" --kind {kind}"
    return (
        f"These are {of_degree(n, KING, 2)}, whose cells may join by a corner. A polyomino's cell "
        "has four neighbors (edge_neighbors), not eight (surrounding_cells). "
        f"Compare `fourfold polyominoes {n} --grid king{flag}`."
    )


def _are_polykings(entries: Sequence[Entry]) -> Search[bool]:
    """Whether every shape hangs together, but so many by corners that it can be no slip.

    Eight neighbors give such shapes as half of the list or more, at every size.
    """
    by_corners = 0
    for number, (_, cells, _) in enumerate(entries):
        if len(SQUARE.islands(cells)) > 1:
            by_corners += 1
            if len(KING.islands(cells)) > 1:
                return False
        if number % SHAPES_AT_A_TIME == 0:
            yield Progress("Checking the shapes")
    return 2 * by_corners >= len(entries) > 0


def _wanted(n: int, kind: str, only: Filter, lattice: Lattice) -> Search[list[Shape]]:
    """The checker grows its own shapes, and leaves only filters to the listing."""
    if only == NO_FILTER:
        return (yield from every_form(n, kind, lattice))
    forms = []
    for shape in (yield from search_catalog(n, kind, only, lattice)).answer:
        forms.append(standard_form(shape, kind, lattice))
        if len(forms) % SHAPES_AT_A_TIME == 0:
            yield Progress("Listing the shapes")
    return forms


def _malformed(cells: Sequence[Cell], n: int, lattice: Lattice) -> Iterator[tuple[str, str]]:
    """Each fault's kind, and the words for it."""
    if len(set(cells)) < len(cells):
        yield "repeated cell", "lists a cell twice"
    elif len(cells) != n:
        yield "wrong size", f"has {counted(len(cells), 'cell')}, not {n}"
    if len(lattice.islands(cells)) > 1:
        yield "disconnected", f"is disconnected: cells must be joined by {JOINS[lattice.name]}"


def _out_of_place(
    cells: Sequence[Cell],
    form: Shape,
    wanted: Collection[Shape],
    twin: str | None,
    lattice: Lattice,
) -> Iterator[tuple[str, str]]:
    if twin:
        yield "copy", f"is a copy of {twin}"
    if not touches_axes(cells, lattice):
        least = "x and least y must both" if lattice.axes == 2 else "x, y and z must all"
        yield "not normalized", f"is not normalized: its least {least} be 0"
    if form not in wanted:
        yield "filtered out", "does not pass the filter"


def _missing(form: Shape, kind: str, lattice: Lattice) -> Mistake:
    name, pairs = name_of(form, kind, lattice), [list(cell) for cell in form]
    sentence = f"The {name} is missing: {pairs}." if name else f"A shape is missing: {pairs}."
    return Mistake("missing", sentence, {"cells": pairs})


def grade_answer(scene: PolyominoScene, answer: str | PolyominoScene) -> Search[Verdict]:
    """Judge a typed list by the size, kind, filter and grid of a scene."""
    if not isinstance(answer, str):
        raise InputError("the shapes on this tab are Fourfold's own: paste your list of shapes")
    entries = read_shapes(answer, scene.lattice)
    return grade_shapes(scene.n, scene.kind, entries, scene.filter, scene.lattice)
