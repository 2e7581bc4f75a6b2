"""Finding one tiling, or saying why there is none."""

from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any

from fourfold.core import Impossible, Outcome, Progress, Search, Solved, Stopped
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling, blocked, orientations
from fourfold.tiling.solve.bricks import search_bricks
from fourfold.tiling.solve.copies import bare_minimum, remainder, without_gaps
from fourfold.tiling.solve.counting import Tally, search_one, search_tally
from fourfold.tiling.solve.dominoes import search_dominoes
from fourfold.tiling.solve.guided import search_with_restarts
from fourfold.tiling.solve.paced import SIGHT
from fourfold.tiling.solve.patches import Patchwork
from fourfold.tiling.solve.placements import Region
from fourfold.tiling.solve.racing import race, within_turns
from fourfold.tiling.solve.reasons import search_reasons, wrong_area

HEAD_START = 150  # turns that the likeliest engine has to itself
EXTRA_TURNS = 400  # for a search that was not asked for
LOOSER = {"free": [], "one-sided": ["free"], "fixed": ["one-sided", "free"]}
TOO_LARGE = "The pieces have too many placements on this board to search them all."
EXHAUSTED = blocked("A search of every way to place the pieces found no tiling.", "search")


def search_tiling(puzzle: Puzzle, *, seed: int = 0) -> Search[Outcome[Tiling]]:
    """One whole tiling, which begins with the givens.

    Where gaps are allowed, it has the least number of each piece, and then whatever more fit.
    """
    rest = remainder(puzzle)
    outcome = yield from _decide(rest, seed)
    if isinstance(outcome, Impossible):
        return (yield from explained(outcome, rest))
    if isinstance(outcome, Stopped):
        return outcome
    extras = (yield from _top_up(remainder(rest.keeping(outcome.answer)))) if puzzle.gaps else []
    return Solved((*puzzle.givens, *without_gaps(puzzle, [*outcome.answer, *extras])))


def search_count(puzzle: Puzzle) -> Search[Outcome[Tally]]:
    """The number of tilings, in all and up to symmetry, or the reason why there is none."""
    rest = remainder(puzzle)
    if not rest.board and wrong_area(rest) is None:
        return Solved(Tally(1, 1))
    reason: object = yield from search_reasons(bare_minimum(rest))
    if not isinstance(reason, Impossible):
        outcome = yield from search_tally(puzzle)
        if isinstance(outcome, Solved) and outcome.answer.total:
            return outcome
        if isinstance(outcome, Solved):
            reason = EXHAUSTED
        else:
            reason = yield from within_turns(_decide(rest, 0), EXTRA_TURNS)
        if not isinstance(reason, Impossible):
            return outcome
    return (yield from explained(reason, rest))


def explained(failure: Impossible, puzzle: Puzzle) -> Search[Impossible]:
    """The failure, with a word on whether turning or flipping the pieces would change it."""

    def ways(moves: str) -> int:
        return sum(len(orientations(p.shape, moves, puzzle.lattice)) for p in puzzle.pieces)

    for tried, moves in pairwise([puzzle.moves, *LOOSER[puzzle.moves]]):
        looser = within_turns(_decide(replace(puzzle, moves=moves), 0), EXTRA_TURNS)
        if ways(moves) > ways(tried) and (yield from looser):
            verb = "turn" if moves == "one-sided" else "flip"
            return Impossible(
                f"{failure.reason} Allowing the pieces to {verb} would solve it.",
                replace(failure.witness, flips_would_help=True),
            )
    return failure


def _decide(puzzle: Puzzle, seed: int) -> Search[Outcome[Tiling]]:
    """Try the quick reasons, and then race the engines that suit the puzzle."""
    puzzle, rng = bare_minimum(puzzle), Random(seed)
    if not puzzle.board or (puzzle.gaps and not any(piece.least for piece in puzzle.pieces)):
        reason = wrong_area(puzzle)
        return Solved(()) if reason is None else reason
    survey = yield from search_reasons(puzzle)
    if isinstance(survey, Impossible):
        return survey
    region, placements = survey
    usable = [k for k, piece in enumerate(region.stock) if piece.most]
    has_only_dominoes = [region.stock[k].size for k in usable] == [2] and puzzle.moves != "fixed"
    if has_only_dominoes and "checkerboard" in puzzle.lattice.colorings:
        return (yield from search_dominoes(region, usable[0], rng))
    cover, sweep = search_with_restarts(region, placements, rng), search_one(puzzle)
    engines: list[tuple[int, Search[Any]]] = [(0, cover), (HEAD_START, sweep)]
    if len(region.cells) > SIGHT:
        late = HEAD_START + len(region.cells) // 5
        bricks, patches = search_bricks(region, rng), Patchwork(region, rng).search()
        engines = [(0, bricks), (0, patches), (late, cover), (late, sweep)]
    outcome = yield from race(engines)
    if isinstance(outcome, Stopped):
        return Stopped(TOO_LARGE)
    return EXHAUSTED if outcome.answer is None else Solved(without_gaps(puzzle, outcome.answer))


def _top_up(puzzle: Puzzle) -> Search[list[Placement]]:
    """Put spare copies wherever they fit, largest first, and never take one back."""
    if not puzzle.board:
        return []
    region, covered, extras = Region.of(puzzle), set[int](), []
    stock = region.stock
    for piece in sorted(range(len(puzzle.pieces)), key=lambda k: -stock[k].size):
        left = stock[piece].most
        for k, placement in enumerate(region.placements(stock[piece])):
            if k % 4000 == 0:
                yield Progress("Fitting in spare pieces")
            if covered.isdisjoint(cells := placement.tolist()):
                covered.update(cells)
                extras.append(Placement(piece, tuple(region.cells[cell] for cell in cells)))
                if not (left := left - 1):
                    break
    return extras
