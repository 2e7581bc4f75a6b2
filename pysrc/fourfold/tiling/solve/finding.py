"""Finding one tiling, or saying why there is none."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from fourfold.core import Impossible, InputError, Outcome, Progress, Search, Solved, Stopped
from fourfold.tiling.check import check_tiling
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling, require_ready
from fourfold.tiling.solve.bricks import search_bricks
from fourfold.tiling.solve.copies import (
    bare_minimum,
    remainder,
    stock_of,
    with_givens,
    without_gaps,
)
from fourfold.tiling.solve.counting import Tally, search_one, search_tally
from fourfold.tiling.solve.cover import SIGHT
from fourfold.tiling.solve.dominoes import search_dominoes
from fourfold.tiling.solve.fitting import Grid, Spots, along_short_side, lyings
from fourfold.tiling.solve.guided import Verdict, search_with_restarts
from fourfold.tiling.solve.obstacles import exhausted
from fourfold.tiling.solve.patches import Patchwork
from fourfold.tiling.solve.racing import race, within_turns
from fourfold.tiling.solve.reasons import search_reasons, wrong_area
from fourfold.tiling.solve.table import table_of

HEAD_START = 150  # turns that the likeliest engine has to itself
EXTRA_TURNS = 400  # for a search that was not asked for
LOOSER = {"free": [], "one-sided": ["free"], "fixed": ["one-sided", "free"]}
DEAD_POSITION = "This position cannot be finished. "
TOO_LARGE = "The pieces have too many placements on this board to search them all."


def search_tiling(
    puzzle: Puzzle, placed: Sequence[Placement] = (), *, seed: int = 0
) -> Search[Outcome[Tiling]]:
    """One whole tiling, which begins with the givens and these placements.

    Where gaps are allowed, it has the least number of each piece, and then whatever more fit.
    """
    placed = with_givens(puzzle, placed)
    rest = left_to_do(puzzle, placed)
    outcome = yield from _decide(rest, seed)
    if isinstance(outcome, Impossible):
        return (yield from explained(outcome, rest, bool(placed)))
    if isinstance(outcome, Stopped):
        return outcome
    extras = (yield from _top_up(remainder(rest, outcome.answer))) if puzzle.gaps else []
    return Solved((*placed, *without_gaps(puzzle, [*outcome.answer, *extras])))


def search_count(puzzle: Puzzle) -> Search[Outcome[Tally]]:
    """The number of tilings, in all and up to symmetry, or the reason why there is none."""
    rest = left_to_do(puzzle, puzzle.givens)
    if not rest.board and wrong_area(rest) is None:
        return Solved(Tally(1, 1))
    reason: object = yield from search_reasons(bare_minimum(rest))
    if not isinstance(reason, Impossible):
        outcome = yield from search_tally(puzzle)
        if isinstance(outcome, Solved) and outcome.answer.total:
            return outcome
        if isinstance(outcome, Solved):
            reason = exhausted()
        else:
            reason = yield from within_turns(_decide(rest, 0), EXTRA_TURNS)
        if not isinstance(reason, Impossible):
            return outcome
    return (yield from explained(reason, rest, bool(puzzle.givens)))


def left_to_do(puzzle: Puzzle, placed: Sequence[Placement]) -> Puzzle:
    """The puzzle that these placements leave, once they are seen to be legal."""
    require_ready(puzzle)
    if not placed:
        return puzzle
    report = check_tiling(puzzle, placed)
    if report.misshapen:
        raise InputError(f"placement {report.misshapen[0]} does not have the shape of its piece")
    if report.off_board:
        raise InputError(f"a placed piece is off the board at {report.off_board[0]}")
    if report.overlapped:
        raise InputError(f"placed pieces overlap at {report.overlapped[0]}")
    if report.too_many:
        name = puzzle.pieces[report.too_many[0]].name
        raise InputError(f"piece {name!r} is placed more often than its greatest count")
    return remainder(puzzle, placed)


def explained(verdict: Impossible, puzzle: Puzzle, in_play: bool) -> Search[Impossible]:
    """The verdict, with a word on whether turning or flipping the pieces would change it."""
    reason = DEAD_POSITION + verdict.reason if in_play else verdict.reason
    tried = puzzle.moves
    for moves in LOOSER[puzzle.moves]:
        if all(len(lyings(p.shape, moves)) == len(lyings(p.shape, tried)) for p in puzzle.pieces):
            continue
        tried = moves
        if (yield from within_turns(_decide(replace(puzzle, moves=moves), 0), EXTRA_TURNS)):
            verb = "turn" if moves == "one-sided" else "flip"
            return Impossible(
                f"{reason} Allowing the pieces to {verb} would solve it.",
                replace(verdict.witness, flips_would_help=True),
            )
    return Impossible(reason, verdict.witness)


def _decide(puzzle: Puzzle, seed: int) -> Search[Outcome[Tiling]]:
    """Try the quick reasons, and then race the engines that suit the puzzle."""
    puzzle, rng = bare_minimum(puzzle), Random(seed)
    if not puzzle.board or (puzzle.gaps and not any(piece.least for piece in puzzle.pieces)):
        reason = wrong_area(puzzle)
        return Solved(()) if reason is None else reason
    survey = yield from search_reasons(puzzle)
    if isinstance(survey, Impossible):
        return survey
    grid, spots = survey
    usable = [k for k, piece in enumerate(grid.stock) if piece.most]
    if [grid.stock[k].size for k in usable] == [2] and puzzle.moves != "fixed":
        return (yield from search_dominoes(grid.cells, usable[0], rng))
    cover, sweep = _search_cover(grid, spots, rng), search_one(puzzle)
    engines: list[tuple[int, Search[Any]]] = [(0, cover), (HEAD_START, sweep)]
    if len(grid.cells) > SIGHT:
        late = HEAD_START + len(grid.cells) // 5
        bricks, patches = search_bricks(grid, rng), Patchwork(grid, rng).search()
        engines = [(0, bricks), (0, patches), (late, cover), (late, sweep)]
    outcome = yield from race(engines)
    if isinstance(outcome, Stopped):
        return Stopped(TOO_LARGE)
    return exhausted() if outcome.answer is None else Solved(without_gaps(puzzle, outcome.answer))


def _search_cover(
    grid: Grid, spots: list[Spots] | None, rng: Random
) -> Search[Verdict | Stopped[None]]:
    table = table_of(spots, len(grid.cells))
    if table is None:
        return Stopped(TOO_LARGE)
    return (yield from search_with_restarts(grid, table, rng))


def _top_up(puzzle: Puzzle) -> Search[list[Placement]]:
    """Put spare copies wherever they fit, largest first, and never take one back."""
    if not puzzle.board:
        return []
    stock, extras = stock_of(puzzle), []
    grid, covered = Grid(along_short_side(puzzle.board), stock, puzzle.moves), set[int]()
    for piece in sorted(range(len(puzzle.pieces)), key=lambda k: -stock[k].size):
        left = stock[piece].most
        for k, spot in enumerate(grid.spots(stock[piece])):
            if k % 4000 == 0:
                yield Progress("Fitting in spare pieces")
            if covered.isdisjoint(cells := spot.tolist()):
                covered.update(cells)
                extras.append(Placement(piece, tuple(grid.cells[cell] for cell in cells)))
                if not (left := left - 1):
                    break
    return extras
