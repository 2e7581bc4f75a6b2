"""Whether a puzzle can be tiled: the quick reasons, and then a race of the engines that suit it."""

from random import Random
from typing import Any

from fourfold.core import Impossible, Outcome, Search, Solved, Stopped
from fourfold.tiling.puzzle import Puzzle, Tiling, blocked
from fourfold.tiling.solve.beam import search_beams
from fourfold.tiling.solve.bricks import search_bricks
from fourfold.tiling.solve.copies import bare_minimum, without_gaps
from fourfold.tiling.solve.counting import search_one
from fourfold.tiling.solve.dominoes import search_dominoes
from fourfold.tiling.solve.guided import search_with_restarts
from fourfold.tiling.solve.inventories import mix_matters, search_inventory
from fourfold.tiling.solve.paced import SIGHT
from fourfold.tiling.solve.patches import Patchwork
from fourfold.tiling.solve.racing import race, relay
from fourfold.tiling.solve.reasons import search_reasons, wrong_area

HEAD_START = 150  # turns that the likeliest engine has to itself
BEAM_TURNS = 6  # in each round after that: what is still unsolved is likelier to fall to the beam
INVENTORY_START = 40  # rounds that the beam has before the engine for hard inventories joins it
TOO_LARGE = "The pieces have too many placements on this board to search them all."
EXHAUSTED = blocked("A search of every way to place the pieces found no tiling.", "search")


def decide(puzzle: Puzzle, seed: int) -> Search[Outcome[Tiling]]:
    """A tiling of a puzzle that has no givens. With gaps, it has the least number of each piece."""
    puzzle, rng = bare_minimum(puzzle), Random(seed)
    if not puzzle.board or (puzzle.gaps and not any(piece.least for piece in puzzle.pieces)):
        reason = wrong_area(puzzle)
        return Solved(()) if reason is None else reason
    survey = yield from search_reasons(puzzle)
    if isinstance(survey, Impossible):
        return survey
    region, placements = survey
    usable = [k for k, piece in enumerate(region.stock) if piece.most]
    if placements and [region.stock[k].size for k in usable] == [2]:
        return (yield from search_dominoes(region, usable[0], placements[usable[0]], rng))
    cover = search_with_restarts(region, placements, rng)
    first: list[Search[Any]] = [cover]
    sweep = search_one(puzzle)
    later: list[Search[Any]] = [sweep]
    last: list[Search[Any]] = []
    if 3 * sum(region.stock[k].most > 1 for k in usable) >= len(usable):
        # Copies can fill the same cells in many ways, which a beam merges.
        later = [relay(search_beams(region, placements, Random(seed)), sweep)] * BEAM_TURNS
        if not puzzle.gaps and mix_matters([puzzle.pieces[k] for k in usable]):
            last = [search_inventory(region, placements, puzzle.pieces, Random(seed))] * BEAM_TURNS
    start = HEAD_START
    if len(region.cells) > SIGHT:
        first = [search_bricks(region, rng), Patchwork(region, rng).search()]
        later, start = [cover, *later], start + len(region.cells) // 5
    waves = (0, first), (start, later), (start + INVENTORY_START, last)
    outcome = yield from race([(lap, each) for lap, searches in waves for each in searches])
    if isinstance(outcome, Stopped):
        return Stopped(TOO_LARGE)
    if isinstance(outcome, Impossible):
        return outcome
    return EXHAUSTED if outcome.answer is None else Solved(without_gaps(puzzle, outcome.answer))
