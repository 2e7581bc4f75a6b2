"""What has been found out about a puzzle, and what the page shows and says of it."""

from collections.abc import Iterator
from typing import Any, TypedDict

from fourfold.core import Impossible, Outcome, Progress, Search, Solved, Stopped
from fourfold.core.wire import Update
from fourfold.core.words import counted, in_full
from fourfold.formats.palettes import piece_fills
from fourfold.polyforms.lattice import Cell, Shape
from fourfold.tiling.check import check_tiling
from fourfold.tiling.draw import ShownObstacle, ShownPlacement, tiling_fills
from fourfold.tiling.presets import calendar_labels
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling
from fourfold.tiling.scene import TilingScene, describe_tally, keeping
from fourfold.tiling.solve import search_count, search_tiling, tilings
from fourfold.tiling.solve.counting import Tally


class Findings:
    """What is kept so that no search runs twice. Every method can be cancelled and called again."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.tallies: dict[frozenset[Placement], Outcome[Tally]] = {}
        self._first: Outcome[Tiling] | None = None
        self._latest: Tiling = ()
        self._dead: dict[Tiling, Outcome[Tiling]] = {}  # the last position with no completion
        self._pages: list[Tiling] = []
        self._rest: Iterator[Tiling | Progress] | None = None
        self._paged: Tiling = ()  # the givens of those pages

    @property
    def shown(self) -> Tiling:
        """The first tiling, if one has been found."""
        return self._first.answer if isinstance(self._first, Solved) else ()

    def first(self) -> Search[Outcome[Tiling]]:
        """A tiling of the empty board."""
        if self._first is None:
            self._first = yield from search_tiling(self.puzzle)
        return self._first

    def completion(self, placed: Tiling) -> Search[Outcome[Tiling]]:
        """A tiling with these placements. While the last one found will do, hints agree."""
        if not placed:
            outcome = yield from self.first()
        elif set(placed) <= set(self._latest):
            outcome = Solved(self._latest)
        elif placed in self._dead:
            outcome = self._dead[placed]
        else:
            outcome = yield from search_tiling(self.puzzle.keeping(placed))
        if isinstance(outcome, Solved):
            self._latest = outcome.answer
        else:
            self._dead = {placed: outcome}
        return outcome

    def page(self, number: int, givens: Tiling = ()) -> Search[Tiling | None]:
        """The tiling with this number, from 1, or None if not so many keep the givens."""
        if self._rest is None or givens != self._paged:
            position = self.puzzle.keeping(givens)
            first = yield from (search_tiling(position) if givens else self.first())
            if not isinstance(first, Solved):
                return None
            self._pages, self._rest, self._paged = [first.answer], tilings(position), givens
        while len(self._pages) < number:
            found = next(self._rest, None)
            if found is None:
                return None
            if not isinstance(found, Progress) and set(found) != set(self._pages[0]):
                self._pages.append(found)
            yield Progress("Looking for the next tiling")
        return self._pages[number - 1]

    def count(self, givens: Tiling = ()) -> Search[Outcome[Tally]]:
        """How many tilings keep the givens."""
        if (key := frozenset(givens)) not in self.tallies:
            self.tallies[key] = yield from search_count(self.puzzle.keeping(givens))
        return self.tallies[key]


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
