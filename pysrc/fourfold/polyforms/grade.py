"""Grading a list of polyominoes."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from fourfold.core import InputError, Progress, Search, limits, whole_number
from fourfold.core.verdict import Mistake, Verdict
from fourfold.core.words import TOLD_OF_A_KIND, counted
from fourfold.polyforms.answers import Entry, answer_for, read_shapes
from fourfold.polyforms.catalog import search_catalog
from fourfold.polyforms.check import every_form, standard_form, touches_axes
from fourfold.polyforms.draw import Card, sheet
from fourfold.polyforms.filters import NO_FILTER, Filter
from fourfold.polyforms.lattice import SQUARE, Cell, Shape
from fourfold.polyforms.names import name_of
from fourfold.polyforms.scene import PolyominoScene
from fourfold.polyforms.writing import side_by_side

SHAPES_AT_A_TIME = 100


def grade_shapes(
    n: int, kind: str, entries: Sequence[Entry], only: Filter = NO_FILTER
) -> Search[Verdict]:
    """Judge a list that should hold each shape once, in any order and lying any way."""
    whole_number(n, f"to check a list of {kind} polyominoes, n", 1, limits.CHECKED_DEGREE[kind])
    wanted = dict.fromkeys((yield from _wanted(n, kind, only)))
    everything, entries = entries, answer_for(n, entries)
    part = f" from line {entries[0].line}" if len(entries) < len(everything) else ""
    trait = f" {only.describe()}".rstrip()
    seen: dict[Shape, str] = {}
    mistakes, cards = [], []
    for number, (line, cells, _) in enumerate(entries, 1):
        who = f"shape {number}" + ("" if line == number else f" (line {line})")
        faults = list(_not_a_polyomino(cells, n))
        if not faults:
            form = standard_form(cells, kind)
            faults = list(_out_of_place(cells, form, wanted, seen.get(form)))
            seen.setdefault(form, who)
        for fault, words in faults:
            facts = {"index": number - 1, "line": line, "cells": cells}
            mistakes.append(Mistake(fault, f"{who.capitalize()} {words}.", facts))
        if faults:
            twice = [cell for cell, times in Counter(cells).items() if times > 1]
            cards.append(Card(cells, f"Shape {number}", faults[0][0], twice))
        if number % SHAPES_AT_A_TIME == 0:
            yield Progress("Checking the shapes", number / len(entries))
    missing = [form for form in wanted if form not in seen]
    mistakes += [_missing(form, kind) for form in missing]
    cards += [Card(form, name_of(form, kind) or "", "missing") for form in missing]
    cards = cards or [Card(entry.cells, str(k)) for k, entry in enumerate(entries, 1)]
    found = len(wanted) - len(missing)
    return Verdict(
        f"every {kind} polyomino of {counted(n, 'cell')}{trait} is there once, {found:,} in all"
        + (part and f", in the reply{part}"),
        mistakes,
        partial(sheet, cards),
        {"listed": len(entries), "found": found, "expected": len(wanted)},
        remark=f"{'The reply' if part else 'It'}{part} has {found:,} of the "
        f"{counted(len(wanted), 'shape')}{trait}.",
        sketch=side_by_side(missing[:TOLD_OF_A_KIND]),
    )


def _wanted(n: int, kind: str, only: Filter) -> Search[list[Shape]]:
    """The checker grows its own shapes, and leaves only filters to the listing."""
    if only == NO_FILTER:
        return (yield from every_form(n, kind))
    forms = []
    for shape in (yield from search_catalog(n, kind, only)).answer:
        forms.append(standard_form(shape, kind))
        if len(forms) % SHAPES_AT_A_TIME == 0:
            yield Progress("Listing the shapes")
    return forms


def _not_a_polyomino(cells: Sequence[Cell], n: int) -> Iterator[tuple[str, str]]:
    """Each fault's kind, and the words for it."""
    if len(set(cells)) < len(cells):
        yield "repeated cell", "lists a cell twice"
    elif len(cells) != n:
        yield "wrong size", f"has {counted(len(cells), 'cell')}, not {n}"
    if len(SQUARE.islands(cells)) > 1:
        yield "disconnected", "is disconnected: cells must be joined by edges, not corners"


def _out_of_place(
    cells: Sequence[Cell], form: Shape, wanted: Collection[Shape], twin: str | None
) -> Iterator[tuple[str, str]]:
    if twin:
        yield "copy", f"is a copy of {twin}"
    if not touches_axes(cells):
        yield "not normalized", "is not normalized: its least x and least y must both be 0"
    if form not in wanted:
        yield "filtered out", "does not pass the filter"


def _missing(form: Shape, kind: str) -> Mistake:
    name, pairs = name_of(form, kind), [list(cell) for cell in form]
    sentence = f"The {name} is missing: {pairs}." if name else f"A shape is missing: {pairs}."
    return Mistake("missing", sentence, {"cells": pairs})


def grade_answer(scene: PolyominoScene, answer: str | PolyominoScene) -> Search[Verdict]:
    """Judge a typed list by the size, kind and filter of a scene."""
    if not isinstance(answer, str):
        raise InputError("the shapes on this tab are Fourfold's own: paste your list of shapes")
    return grade_shapes(scene.n, scene.kind, read_shapes(answer), scene.filter)
