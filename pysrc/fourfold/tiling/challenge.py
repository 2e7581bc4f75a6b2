"""Challenges: givens that leave exactly one solution.

    Find a solution, and give all its pieces.
    Take them back in a random order. Return any without which there is a second solution,
    or without which the challenge is harder than was asked.

A piece that had to return can never be spared later, since fewer givens only allow more
solutions. So one pass is enough. The search that rules out a second solution also rates the
challenge, by the placements that it has to take back.
"""

from dataclasses import dataclass, field
from random import Random

from fourfold.core import (
    Impossible,
    InputError,
    Outcome,
    Progress,
    Search,
    Solved,
    Stopped,
    choose,
    limits,
    whole_number,
)
from fourfold.core.running import reporting, with_best
from fourfold.core.words import counted
from fourfold.tiling.puzzle import Puzzle, Tiling, cells_covered, require_ready
from fourfold.tiling.solve.finding import search_tiling
from fourfold.tiling.solve.paging import search_two
from fourfold.tiling.solve.racing import within_turns

DIFFICULTIES = {"easy": "Easy", "medium": "Medium", "hard": "Hard", "expert": "Expert"}
LEAST_WRONG = {"easy": 0, "medium": 1, "hard": 15, "expert": 100}
PATIENCE = 120  # solutions in a row that may give no new challenge
PROOF_TURNS = 500  # after which a given stays, though it might be spared


@dataclass(frozen=True)
class Challenge:
    """A puzzle whose givens leave one solution, and the `tries` that the proof of that takes.

    It is `minimal` if each given that was added is proved to be needed.
    """

    puzzle: Puzzle
    solution: Tiling = field(repr=False)
    tries: int = 0
    minimal: bool = False

    @property
    def left(self) -> int:
        """How many pieces there are to place."""
        return len(self.solution) - len(self.puzzle.givens)

    @property
    def wrong(self) -> int:
        """How many of the tries lead nowhere."""
        return self.tries - self.left

    @property
    def difficulty(self) -> str:
        return [name for name, least in LEAST_WRONG.items() if self.wrong >= least][-1]

    @property
    def sentence(self) -> str:
        """The rating, with the reason for it."""
        rating = f"{DIFFICULTIES[self.difficulty]}: {counted(self.left, 'piece')} to place"
        effort = f"A full search makes {counted(self.wrong, 'wrong move')}."
        effort = effort if self.wrong else "Each move is forced."
        spare = " No given can be spared." if self.minimal and self.puzzle.givens else ""
        return f"{rating}, in exactly one way. {effort}{spare}"


def search_rated(puzzle: Puzzle) -> Search[Outcome[Challenge]]:
    """A puzzle as the challenge that it already is, or the reason that it is none."""
    require_ready(puzzle)
    found, tries = yield from search_two(puzzle)
    if len(found) == 1:
        return Solved(Challenge(puzzle, found[0], tries))
    return Impossible(
        f"This has {'more than one' if found else 'no'} solution, so it is no challenge."
    )


def search_challenge(
    puzzle: Puzzle, difficulty: str = "medium", seed: int = 0
) -> Search[Outcome[Challenge]]:
    """One challenge. If none so hard turns up, the search stops with the nearest."""
    outcome = yield from with_best(search_challenges(puzzle, difficulty, seed), lambda b: b[0])
    if isinstance(outcome, Stopped):
        return Stopped(outcome.reason, outcome.best[0] if outcome.best else None)
    return Solved(outcome.answer[0]) if isinstance(outcome, Solved) else outcome


def search_challenges(
    puzzle: Puzzle, difficulty: str = "medium", seed: int = 0, count: int = 1
) -> Search[Outcome[list[Challenge]]]:
    """So many challenges that keep the puzzle's own givens. None is another, turned or mirrored."""
    _require_fit(puzzle, difficulty, count)
    rng, attempts = Random(whole_number(seed, "the seed")), 0
    made: list[Challenge] = []
    nearest: list[Challenge] = []
    posed, solved = set[object](), set[object]()

    def retold(_: Progress) -> Progress:
        return Progress("Making challenges", len(made) / count, made[:] or nearest or None)

    while len(made) < count and (attempts := attempts + 1) <= PATIENCE:
        yield retold(Progress(""))
        outcome = yield from reporting(search_tiling(puzzle, seed=rng.getrandbits(32)), retold)
        if not isinstance(outcome, Solved):
            return (
                Stopped(outcome.reason, made or None) if isinstance(outcome, Stopped) else outcome
            )
        solution = _form(puzzle, outcome.answer)
        if solution in solved and attempts <= PATIENCE // 8:  # a new solution would be better
            continue
        one = yield from reporting(_thinned(puzzle, outcome.answer, difficulty, rng), retold)
        if one is None:
            continue
        if one.difficulty != difficulty:
            nearest = [max([*nearest, one], key=lambda other: other.wrong)]
        elif (form := _form(puzzle, one.puzzle.givens)) not in posed:
            made.append(one)
            posed.add(form)
            solved.add(solution)
            attempts = 0
    if len(made) == count:
        return Solved(made)
    return Stopped(_shortfall(made, nearest, difficulty), made or nearest or None)


def _require_fit(puzzle: Puzzle, difficulty: str, count: int) -> None:
    require_ready(puzzle)
    choose(DIFFICULTIES, difficulty, "the difficulty")
    whole_number(count, "the number of challenges", 1, limits.CHALLENGES)
    if (area := len(puzzle.board)) > limits.CHALLENGE_CELLS:
        limit = f"{limits.CHALLENGE_CELLS:,}"
        raise InputError(f"the board has {area:,} cells; the limit for a challenge is {limit}")
    if cells_covered(puzzle.givens) == area:
        raise InputError("the givens cover the whole board, so nothing is left to place")
    if puzzle.gaps and not any(piece.least for piece in puzzle.pieces):
        raise InputError(
            "with gaps and no piece required, the givens alone are a solution: "
            "require some pieces, or allow no gaps"
        )


def _thinned(
    puzzle: Puzzle, solution: Tiling, difficulty: str, rng: Random
) -> Search[Challenge | None]:
    """The challenge that is left when every piece that can be spared is taken back."""
    harder = [least for least in LEAST_WRONG.values() if least > LEAST_WRONG[difficulty]]
    order = sorted(set(solution) - set(puzzle.givens))
    rng.shuffle(order)
    givens, best, minimal = tuple(sorted(solution)), None, True
    for piece in order:
        fewer = puzzle.keeping(given for given in givens if given != piece)
        probe = yield from within_turns(search_two(fewer), PROOF_TURNS)
        if probe is None:
            minimal = False
        elif len(probe.tilings) == 1:
            tried = Challenge(fewer, solution, probe.tries)
            if harder and tried.wrong >= min(harder):
                minimal = False
            else:
                givens, best = fewer.givens, tried
    return best and Challenge(best.puzzle, solution, best.tries, minimal)


def _form(puzzle: Puzzle, placed: Tiling) -> object:
    """The shapes on the board, in a form that turning and mirroring the whole do not change."""
    forms = []
    for motion in puzzle.lattice.motions():
        image = motion.apply(puzzle.board)
        slid = dict(zip(sorted(image), puzzle.lattice.normalized(image), strict=True))
        to = {cell: slid[turned] for cell, turned in zip(puzzle.board, image, strict=True)}
        shapes = sorted(tuple(sorted(to[cell] for cell in cells)) for _, cells in placed)
        forms.append((tuple(slid.values()), tuple(shapes)))
    return min(forms)


def _shortfall(made: list[Challenge], nearest: list[Challenge], difficulty: str) -> str:
    if made:
        return f"Only {counted(len(made), f'different {difficulty} challenge')} turned up."
    if nearest:
        return f"No {difficulty} challenge turned up. The nearest is {nearest[0].difficulty}."
    return "No challenge turned up: any piece that is taken back can return in a second way."
