"""Finding one tiling, or saying why there is none."""

from dataclasses import replace
from itertools import pairwise

from fourfold.core import Impossible, Outcome, Progress, Search, Solved, Stopped
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling, colored_orientations
from fourfold.tiling.solve.copies import bare_minimum, remainder, without_gaps
from fourfold.tiling.solve.counting import Tally, search_tally
from fourfold.tiling.solve.deciding import EXHAUSTED, TOO_LARGE, decide  # noqa: F401
from fourfold.tiling.solve.placements import Region
from fourfold.tiling.solve.racing import within_turns
from fourfold.tiling.solve.reasons import search_reasons, wrong_area

_decide = decide
EXTRA_TURNS = 400  # for a search that was not asked for
LOOSER = {"free": [], "one-sided": ["free"], "fixed": ["one-sided", "free"]}


def search_tiling(puzzle: Puzzle, *, seed: int = 0) -> Search[Outcome[Tiling]]:
    """One whole tiling, which begins with the givens.

    Where gaps are allowed, it has the least number of each piece, and then whatever more fit.
    """
    rest = remainder(puzzle)
    outcome = yield from decide(rest, seed)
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
