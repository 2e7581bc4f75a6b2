"""What the page shows and says of a puzzle."""

from typing import Any, TypedDict

from fourfold.core import Impossible, Search, Solved, Stopped
from fourfold.core.wire import Update
from fourfold.core.words import counted, in_full
from fourfold.formats.palettes import piece_fills
from fourfold.polyforms.lattice import Cell, Shape
from fourfold.tiling.check import check_tiling
from fourfold.tiling.draw import ShownObstacle, ShownPlacement, tiling_fills
from fourfold.tiling.presets import calendar_labels
from fourfold.tiling.puzzle import Puzzle, Tiling
from fourfold.tiling.scene import TilingScene, describe_tally, keeping
from fourfold.tiling.workspace.findings import Findings


class ShownPiece(TypedDict):
    name: str
    shape: Shape
    least: int
    most: int | None
    fill: str


class ShownPuzzle(TypedDict):
    board: tuple[Cell, ...]
    pieces: list[ShownPiece]
    labels: list[tuple[int, int, str]]
    moves: str


class TilingUpdate(Update, total=False):
    puzzle: ShownPuzzle
    placed: list[ShownPlacement]
    obstacle: ShownObstacle
    shift: tuple[int, int]  # of the whole board, to make room for cells past its left or top
    resized: bool  # which is part of painting the board


def puzzle_picture(puzzle: Puzzle) -> ShownPuzzle:
    """The board and the pieces."""
    pieces = [
        ShownPiece(name=p.name, shape=p.shape, least=p.least, most=p.most, fill=fill)
        for p, fill in zip(puzzle.pieces, piece_fills(len(puzzle.pieces)), strict=True)
    ]
    labels = [(x, y, text) for (x, y), text in calendar_labels(puzzle).items()]
    return {"board": puzzle.board, "pieces": pieces, "labels": labels, "moves": puzzle.moves}


def placed_picture(puzzle: Puzzle, placed: Tiling) -> list[ShownPlacement]:
    """The pieces on the board."""
    filled = zip(placed, tiling_fills(puzzle, placed), strict=True)
    return [{"piece": piece, "cells": cells, "fill": fill} for (piece, cells), fill in filled]


def judge(scene: TilingScene, findings: Findings) -> Search[TilingUpdate]:
    """The answer for a scene."""
    puzzle = scene.puzzle
    if not puzzle.board:
        return {"status": "stopped", "sentence": "The board is empty. Paint some cells."}
    if not puzzle.pieces:
        return {"status": "stopped", "sentence": "There are no pieces yet. Choose or draw some."}
    if scene.counting:
        givens = scene.position.givens
        tally = yield from findings.count(givens)
        if not isinstance(tally, Solved):
            return _failure(tally, f"There is no tiling{keeping(givens)}.")
        first = (yield from _first(scene, findings)) if scene.unsolved else TilingUpdate()
        return {**first, "status": "solved", "sentence": describe_tally(tally.answer, givens)}
    if scene.unsolved:
        return (yield from _first(scene, findings))
    if not scene.by_hand:
        return {"status": "solved", "sentence": _numbered(scene, findings)}
    if scene.placed and check_tiling(puzzle, scene.placed).right:
        return {"status": "solved", "sentence": "Solved!"}
    outcome = yield from findings.completion(scene.placed)
    so_far = f"{counted(len(scene.placed), 'piece')} placed." if scene.placed else "Your turn."
    if isinstance(outcome, Solved):
        return {"status": "solved", "sentence": f"{so_far} It can still be finished."}
    return _failure(outcome, f"{so_far} It cannot be finished.")


def _first(scene: TilingScene, findings: Findings) -> Search[TilingUpdate]:
    outcome = yield from findings.first()
    if not isinstance(outcome, Solved):
        return _failure(outcome, "There is no tiling.")
    placed = placed_picture(findings.puzzle, outcome.answer)
    return {"status": "solved", "sentence": _numbered(scene, findings), "placed": placed}


def _numbered(scene: TilingScene, findings: Findings) -> str:
    kept = keeping(scene.givens)
    if isinstance(tally := findings.tallies.get(frozenset(scene.givens)), Solved):
        return f"Tiling {scene.number:,} of {in_full(tally.answer.total, ',')}{kept}."
    if scene.number > 1:
        return f"Tiling number {scene.number:,}{kept}."
    return f"The pieces {'fit' if scene.puzzle.gaps else 'tile the board'}{kept}."


def _failure(outcome: Impossible | Stopped[Any], sentence: str) -> TilingUpdate:
    if isinstance(outcome, Stopped):
        return {"status": "stopped", "sentence": outcome.reason}
    found = outcome.witness
    obstacle = ShownObstacle(kind=found.kind, cells=found.cells, pieces=found.pieces)
    notes = [outcome.reason]
    return {"status": "impossible", "sentence": sentence, "notes": notes, "obstacle": obstacle}
