"""The engine for a hard inventory: scores, and then beams, along narrowed routes."""

from collections.abc import Sequence
from random import Random

from fourfold.core import Search, Stopped
from fourfold.tiling.puzzle import Piece
from fourfold.tiling.solve.beam.course import Course, has_course
from fourfold.tiling.solve.beam.narrowing import Fronts
from fourfold.tiling.solve.beam.odds import Odds
from fourfold.tiling.solve.beam.routes import View, neighbors_of, route, search_views
from fourfold.tiling.solve.beam.sweep import TOO_WIDE, Beam
from fourfold.tiling.solve.placements import Placements, Region, matrix_of
from fourfold.tiling.solve.scores import Decision, search_scores

MOST_CELLS = 500
FIRST_ARCS, MOST_ARCS = 2**19, 2**23  # in the diagram along a flood, and along a narrower route
LEAST_GAIN = 0.5  # in the cost of a route: with less, the beams along floods do as well
FIRST_WIDTH, WIDENING, SWEEPS_PER_ROUTE = 300, 4, 2


def mix_matters(pieces: Sequence[Piece]) -> bool:
    """Whether scores may tell. A piece of one cell leaves too many covers to keep."""
    is_limited = any(piece.least or piece.most is not None for piece in pieces)
    return is_limited and len(pieces) > 1 and all(len(piece.shape) > 1 for piece in pieces)


def search_inventory(
    region: Region, placements: Sequence[Placements] | None, pieces: Sequence[Piece], rng: Random
) -> Search[Decision]:
    """A tiling, the scores that rule one out, or None when a sweep has tried everything.

    Scores along a flood are quick, and come first. Then one flood after another is narrowed.
    The scores try each new route until one has room, and the beams keep to the narrowest.
    """
    area = len(region.cells)
    if placements is None or area > MOST_CELLS or not has_course(placements):
        return TOO_WIDE
    if (matrix := matrix_of(placements, area)) is None:
        return TOO_WIDE
    neighbors, odds = neighbors_of(region.cells, region.lattice), Odds(region.stock, placements)
    views = yield from search_views(region.cells, region.lattice)

    def search_course(view: View) -> Search[tuple[float, Course]]:
        fronts = Fronts(view, neighbors, matrix)
        order = yield from fronts.search_narrower(route(view, neighbors, from_corner=True), rng)
        return fronts.cost(order), Course(region, placements, neighbors, order)

    flood = route(first := next(views), neighbors, from_corner=True)
    best = Course(region, placements, neighbors, flood)
    least = flood_cost = Fronts(first, neighbors, matrix).cost(flood)
    proof, width = (yield from search_scores(best, pieces, FIRST_ARCS)), FIRST_WIDTH
    while isinstance(proof, Stopped):
        cost, course = yield from search_course(next(views))
        if cost <= least:
            least, best = cost, course
        if proof is TOO_WIDE:
            proof = yield from search_scores(course, pieces, MOST_ARCS)
        if not isinstance(proof, Stopped) or least > flood_cost - LEAST_GAIN:
            break
        for _ in range(SWEEPS_PER_ROUTE):
            beam, width = Beam(best, odds, width, rng), WIDENING * width
            outcome = yield from beam.search()
            if isinstance(outcome, Stopped) or outcome.answer is not None or beam.exhaustive:
                return outcome
    return proof
