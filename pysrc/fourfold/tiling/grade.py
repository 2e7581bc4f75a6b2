"""Grading a tiling, or the claim that there is none."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from fourfold.core import InputError, Search, Solved, Stopped
from fourfold.core.outcomes import answer_in
from fourfold.core.verdict import Mistake, Verdict, another_problem
from fourfold.core.words import counted, some_of
from fourfold.formats.claims import claims_none
from fourfold.formats.palettes import piece_fills
from fourfold.polyforms.lattice import Cell, Shape
from fourfold.tiling.answers import Patch, read_patches
from fourfold.tiling.check import TilingReport, check_tiling
from fourfold.tiling.draw import Marks, tiling_svg
from fourfold.tiling.files import solution_fields
from fourfold.tiling.letters import labels_of, piece_labelled
from fourfold.tiling.puzzle import (
    Piece,
    Placement,
    Puzzle,
    cells_covered,
    matches_colors,
    orientations,
    require_ready,
)
from fourfold.tiling.scene import TilingScene
from fourfold.tiling.solve import search_tiling
from fourfold.tiling.solve.packing import search_packing

NO_PIECE = -1


def grade_tiling(puzzle: Puzzle, text: str, most: bool = False) -> Search[Verdict]:
    """Judge the tiling in a text. With `most` it may leave gaps, but no more than it must."""
    require_ready(puzzle)
    puzzle = replace(puzzle, gaps=True) if most else puzzle
    if claims_none(text):
        return (yield from _grade_none(puzzle))
    named = partial(piece_labelled, numbers={mark: k for k, mark in enumerate(labels_of(puzzle))})
    patches: list[Patch] = []
    for patch in read_patches(text, puzzle.board, puzzle.lattice, lambda m: named(m) is not None):
        patches += yield from _taken_apart(puzzle, patch)
    placed = _identified(puzzle, patches, named)
    report = check_tiling(puzzle, placed)
    mistakes = [_misshapen(puzzle, patches[k], placed[k]) for k in report.misshapen]
    mistakes += [_miscolored(patches[k]) for k in report.miscolored]
    mistakes += [*_bad_cells(report), *_bad_counts(puzzle, placed, report)]
    mistakes += [_moved(puzzle, given) for given in report.moved]
    praise = f"the board is tiled by the rules, with {counted(len(placed), 'piece')}"
    if (covered := cells_covered(placed)) < len(puzzle.board):
        praise = f"the pieces fit, and cover {covered:,} of {counted(len(puzzle.board), 'cell')}"
        if most and not mistakes:
            praise, mistakes = (
                f"{praise}, which is the most",
                (yield from _not_most(puzzle, covered)),
            )
    labels = [patch.label for patch in patches]
    fills = dict(zip(dict.fromkeys(labels), piece_fills(len(set(labels))), strict=True))
    marks = Marks(report=report, labels=labels, fills=[fills[label] for label in labels])
    return Verdict(praise, mistakes, partial(tiling_svg, puzzle, placed, marks=marks))


def _not_most(puzzle: Puzzle, covered: int) -> Search[list[Mistake]]:
    best = answer_in((yield from search_packing(puzzle)))
    if best is None or best.covered <= covered < best.upper_bound:
        raise InputError("the board is too large to tell whether that covers the most")
    sentence = f"The pieces cover {counted(covered, 'cell')}, but {best.covered:,} can be covered."
    return [Mistake("not most", sentence, {"covered": covered})] * (covered < best.covered)


def _grade_none(puzzle: Puzzle) -> Search[Verdict]:
    outcome = yield from search_tiling(puzzle)
    if isinstance(outcome, Stopped):
        raise InputError("the board is too large to tell whether it has a tiling")
    tiling = outcome.answer if isinstance(outcome, Solved) else ()
    mistakes = [Mistake("exists", "There is a tiling.")] if outcome else []
    return Verdict("there is no tiling", mistakes, partial(tiling_svg, puzzle, tiling))


def _taken_apart(puzzle: Puzzle, patch: Patch) -> Search[list[Patch]]:
    """Copies of a piece that touch, all drawn in its own letter, look like one patch."""
    for piece in puzzle.pieces:
        may_be_copies = piece.most != 1 and len(patch.cells) > len(piece.shape)
        if piece.name == patch.label and may_be_copies and not patch.is_named:
            if any(_form(puzzle, p.shape) == _form(puzzle, patch.cells) for p in puzzle.pieces):
                break
            colors = {cell: puzzle.colors[cell] for cell in patch.cells if cell in puzzle.colors}
            copies = (replace(piece, least=1, most=None),)
            alone = Puzzle(patch.cells, copies, puzzle.moves, lattice=puzzle.lattice, colors=colors)
            inside = set(patch.cells).issuperset
            givens = [
                Placement(0, cells)
                for k, cells in puzzle.givens
                if puzzle.pieces[k] is piece and inside(cells)
            ]
            outcome = yield from search_tiling(alone.keeping(givens))
            if givens and not outcome:
                outcome = yield from search_tiling(alone)
            if isinstance(outcome, Solved):
                return [patch._replace(cells=cells) for _, cells in outcome.answer]
    return [patch]


def _form(puzzle: Puzzle, cells: Sequence[Cell], moves: str = "") -> Shape:
    lattice = puzzle.lattice
    return min(orientations(lattice.normalized(cells), moves or puzzle.moves, lattice))


def _identified(
    puzzle: Puzzle, patches: Sequence[Patch], labelled: Callable[[str], int | None]
) -> list[Placement]:
    """Which piece each patch is. A picture's patches go by shape and color, and then by name."""
    by_name = {piece.name: k for k, piece in enumerate(puzzle.pieces)}
    by_form: dict[Shape, list[int]] = {}
    for k, piece in enumerate(puzzle.pieces):
        by_form.setdefault(_form(puzzle, piece.shape), []).append(k)
    drawn = {patch.cells for patch in patches if not patch.is_named}
    givens = {cells: piece for piece, cells in puzzle.givens if cells in drawn}
    copies = Counter(givens.values())
    placed = []
    for label, cells, is_named in patches:
        if cells in givens:
            placed.append(Placement(givens[cells], cells))
            continue
        alike = [] if is_named else by_form.get(_form(puzzle, cells), [])
        named = by_name.get(label, None if is_named else labelled(label))
        ranks = [
            (
                not matches_colors(puzzle, Placement(k, cells)),
                _surplus(puzzle.pieces[k], copies[k]),
                k != named,
                k,
            )
            for k in alike
        ]
        chosen = min(ranks)[-1] if ranks else NO_PIECE if named is None else named
        copies[chosen] += 1
        placed.append(Placement(chosen, cells))
    return placed


def _surplus(piece: Piece, copies: int) -> int:
    """0 while a piece needs more copies, 1 while it may have more, and then 2."""
    return (copies >= piece.least) + (piece.most is not None and copies >= piece.most)


def _misshapen(puzzle: Puzzle, patch: Patch, placement: Placement) -> Mistake:
    is_known = placement.piece != NO_PIECE
    suspects = [puzzle.pieces[placement.piece]] if is_known else puzzle.pieces
    form = _form(puzzle, patch.cells, "free")
    if patch.is_named and not is_known:
        fault = "is not a piece of this puzzle"
    elif any(_form(puzzle, piece.shape, "free") == form for piece in suspects):
        flipped = "mirrored" if puzzle.lattice.axes == 3 else "flipped"
        moved = flipped if puzzle.moves == "one-sided" else f"turned or {flipped}"
        fault = f"is {moved}, which this puzzle does not allow"
    else:
        fault = "has the wrong shape" if is_known else "has the shape of no piece"
    sentence = f"The {patch.label} at {patch.cells[0]} {fault}."
    return Mistake("wrong piece", sentence, {"piece": patch.label, "cells": patch.cells})


def _miscolored(patch: Patch) -> Mistake:
    sentence = f"The {patch.label} at {patch.cells[0]} does not match the colors under it."
    return Mistake("wrong color", sentence, {"piece": patch.label, "cells": patch.cells})


def _moved(puzzle: Puzzle, given: Placement) -> Mistake:
    name, cells = puzzle.pieces[given.piece].name, some_of([str(cell) for cell in given.cells])
    sentence = f"The puzzle has {name} placed on {cells}, and it must stay there."
    return Mistake("moved", sentence, {"piece": name, "cells": given.cells})


def _bad_cells(report: TilingReport) -> Iterator[Mistake]:
    for kind, words, cells in (
        ("overlap", "Pieces overlap on", report.overlapped),
        ("gap", "No piece covers", report.uncovered),
        ("off the board", "Pieces leave the board on", report.off_board),
    ):
        if cells:
            listed = f"{counted(len(cells), 'cell')}: {some_of([str(cell) for cell in cells])}"
            yield Mistake(kind, f"{words} {listed}.", {"cells": cells})


def _bad_counts(
    puzzle: Puzzle, placed: Sequence[Placement], report: TilingReport
) -> Iterator[Mistake]:
    copies = Counter(piece for piece, _ in placed)
    for k in (*report.too_many, *report.too_few):
        piece, is_short = puzzle.pieces[k], k in report.too_few
        rule = f"needs {piece.least:,}" if is_short else f"allows {piece.most:,}"
        used = f"used {counted(copies[k], 'time')}" if copies[k] else "not used"
        sentence = f"Piece {piece.name} is {used}, but the puzzle {rule}."
        facts = {"piece": piece.name, "copies": copies[k]}
        yield Mistake("too few" if is_short else "too many", sentence, facts)


def grade_answer(scene: TilingScene, answer: str | TilingScene) -> Search[Verdict]:
    """Judge a typed answer, or what another scene shows, by the rules of this one."""
    if isinstance(answer, str):
        return grade_tiling(scene.question, answer, scene.most)
    if answer.puzzle.keeping(()) != scene.puzzle.keeping(()):
        raise another_problem("its board, pieces or rules are not those in view")
    if not answer.placed:
        raise InputError("no piece is on the board yet: place some, or type your tiling")
    text = json.dumps(solution_fields(answer.puzzle, answer.placed))
    return grade_tiling(scene.question, text, scene.most)
