"""Tilings one at a time: in the order that the page numbers them, and just the first two."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from fourfold.core import Impossible, InputError, Progress, Search, Solved, Step, Stopped
from fourfold.tiling.puzzle import Puzzle, Tiling
from fourfold.tiling.solve.copies import remainder, without_gaps
from fourfold.tiling.solve.deciding import TOO_LARGE
from fourfold.tiling.solve.finding import search_tiling
from fourfold.tiling.solve.guided import GuidedCover
from fourfold.tiling.solve.paced import PacedCover
from fourfold.tiling.solve.placements import Region, search_matrix
from fourfold.tiling.solve.reasons import wrong_area

REMEMBERED = 200_000  # placements, in the tilings that are kept so that none is given twice
PATIENCE = 10  # fresh searches in a row that may find nothing new


class Probe(NamedTuple):
    """The first two tilings, or as many as there are, and the placements tried to find them."""

    tilings: tuple[Tiling, ...]
    tries: int


def search_two(puzzle: Puzzle) -> Search[Probe]:
    """Whether a puzzle has no tiling, one or more, by plain Algorithm X.

    With fewer than two the search was exhaustive, so `tries` is the length of the proof.
    """
    rest = remainder(puzzle)
    if wrong_area(rest) is not None:
        return Probe((), 0)
    if not rest.board:
        return Probe((puzzle.givens,), 0)
    region = Region.of(rest)
    if (matrix := (yield from search_matrix(region))) is None:
        raise InputError(TOO_LARGE)
    found: list[Tiling] = []
    tries = 0
    for event in PacedCover(region, matrix).run(teach=True):
        if isinstance(event, Progress):
            yield event
        elif isinstance(event, Step):
            tries += event.kind == "place" and event.data[0] < len(puzzle.pieces)  # and no gap
        else:
            found.append((*puzzle.givens, *without_gaps(puzzle, event)))
            if len(found) == 2:
                break
    return Probe(tuple(found), tries)


def numbered_tilings(puzzle: Puzzle) -> Iterator[Tiling | Progress]:
    """Every tiling once, in the order by which scenes number them, and signs of life between.

    The first is that of `search_tiling`. One exhaustive run gives them all, but it can be stuck
    for ages in a barren corner, so fresh searches share its turns and bring some forward.
    On a board too large for that run, an `InputError` follows the last that they find.
    """
    found = (one for one in _tilings(remainder(puzzle)) if not isinstance(one, Step))
    return (one if isinstance(one, Progress) else (*puzzle.givens, *one) for one in found)


def _tilings(puzzle: Puzzle) -> Iterator[Tiling | Progress | Step]:
    if not puzzle.board:  # the givens cover it
        if not any(piece.least for piece in puzzle.pieces):
            yield ()
        return
    first = yield from search_tiling(puzzle)
    if isinstance(first, Stopped):
        raise InputError(first.reason)
    if isinstance(first, Impossible):
        return
    yield first.answer
    seen, room = {first.answer}, REMEMBERED // (1 + len(first.answer))
    fresh = _fresh_tilings(puzzle, seen)
    region = Region.of(puzzle)
    matrix = yield from search_matrix(region)
    if matrix is None:
        yield from fresh
        raise InputError(TOO_LARGE)
    stuck = False
    for event in GuidedCover(region, matrix, Random(0)).run():
        if isinstance(event, Progress):
            yield next(fresh, event) if stuck and len(seen) < room else event
            stuck = True
        elif isinstance(event, list) and (tiling := without_gaps(puzzle, event)) not in seen:
            if len(seen) < room:
                seen.add(tiling)
            stuck = False
            yield tiling


def _fresh_tilings(puzzle: Puzzle, seen: set[Tiling]) -> Iterator[Tiling | Progress | Step]:
    """Tilings not yet seen, from one seed after another. Each is added to `seen`."""
    last_new = 0
    for seed in count(1):
        outcome = yield from search_tiling(puzzle, seed=seed)
        if isinstance(outcome, Solved) and outcome.answer not in seen:
            last_new = seed
            seen.add(outcome.answer)
            yield outcome.answer
        elif seed - last_new >= PATIENCE:
            return
