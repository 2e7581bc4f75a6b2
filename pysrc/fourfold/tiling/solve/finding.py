"""Finding one tiling, or saying why there is none."""

from dataclasses import replace
from itertools import pairwise

from fourfold.core import Impossible, Outcome, Search, Solved
from fourfold.tiling.puzzle import Puzzle, Tiling, colored_orientations
from fourfold.tiling.solve.copies import bare_minimum, remainder
from fourfold.tiling.solve.counting import Tally, search_tally
from fourfold.tiling.solve.deciding import EXHAUSTED, decide
from fourfold.tiling.solve.packing import search_fit
from fourfold.tiling.solve.racing import within_turns
from fourfold.tiling.solve.reasons import search_reasons, wrong_area

EXTRA_TURNS = 400  # for a search that was not asked for
LOOSER = {"free": [], "one-sided": ["free"], "fixed": ["one-sided", "free"]}


def search_tiling(puzzle: Puzzle, *, seed: int = 0) -> Search[Outcome[Tiling]]:
    """One whole tiling, which begins with the givens.

    Where gaps are allowed, it covers as much as a short search can manage.
    """
    rest = remainder(puzzle)
    outcome = yield from (search_fit(rest, seed=seed) if puzzle.gaps else decide(rest, seed))
    if isinstance(outcome, Impossible):
        return (yield from explained(outcome, rest))
    return Solved((*puzzle.givens, *outcome.answer)) if isinstance(outcome, Solved) else outcome


def search_count(puzzle: Puzzle, has_one: bool = False) -> Search[Outcome[Tally]]:
    """The number of tilings, in all and up to symmetry, or the reason why there is none.

    If it is known that the puzzle `has_one`, no reason is sought first.
    """
    rest = remainder(puzzle)
    if not rest.board and wrong_area(rest) is None:
        return Solved(Tally(1, 1))
    reason: object = None if has_one else (yield from search_reasons(bare_minimum(rest)))
    if not isinstance(reason, Impossible):
        outcome = yield from search_tally(puzzle)
        if isinstance(outcome, Solved) and outcome.answer.total:
            return outcome
        if isinstance(outcome, Solved):
            reason = EXHAUSTED
        else:
            reason = yield from within_turns(decide(rest, 0), EXTRA_TURNS)
        if not isinstance(reason, Impossible):
            return outcome
    return (yield from explained(reason, rest))


def explained(failure: Impossible, puzzle: Puzzle) -> Search[Impossible]:
    """The failure, with a word on whether turning or flipping the pieces would change it."""

    def ways(moves: str) -> int:
        painted = ((piece.shape, piece.colors or "#" * len(piece.shape)) for piece in puzzle.pieces)
        return sum(len(colored_orientations(*each, moves, puzzle.lattice)) for each in painted)

    for tried, moves in pairwise([puzzle.moves, *LOOSER[puzzle.moves]]):
        looser = within_turns(decide(replace(puzzle, moves=moves), 0), EXTRA_TURNS)
        if ways(moves) > ways(tried) and (yield from looser):
            flip = "flip" if puzzle.lattice.axes == 2 else "become their mirror images"
            verb = "turn" if moves == "one-sided" else flip
            return Impossible(
                f"{failure.reason} Allowing the pieces to {verb} would solve it.",
                replace(failure.witness, flips_would_help=True),
            )
    return failure
