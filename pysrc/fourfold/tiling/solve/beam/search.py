"""Sweeps by several routes, wider each round, until one finds a tiling or misses none."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from fourfold.core import Search, Solved, Stopped
from fourfold.tiling.puzzle import Placement
from fourfold.tiling.solve.beam.course import Course, Numbers, half_turn, has_course
from fourfold.tiling.solve.beam.odds import Odds
from fourfold.tiling.solve.beam.routes import PLANNING, neighbors_of, route, search_views
from fourfold.tiling.solve.beam.sweep import TOO_WIDE, Beam
from fourfold.tiling.solve.placements import Placements, Region

FIRST_WIDTH = 100
SIDE_DELAY = 2  # rounds


@dataclass
class Plan:
    """A kind of sweep. One with `twins` folds the board, and so can never prove a no."""

    from_corner: bool
    width: int
    delay: int = 0
    twins: Numbers | None = None


def search_beams(
    region: Region, placements: Sequence[Placements] | None, rng: Random
) -> Search[Solved[list[Placement] | None] | Stopped[None]]:
    """A tiling, or None when it is proved that there is none. No piece owed may lack a placement.

    A sweep from a corner ends in a corner, where little has to fit at once. One from a side meets
    a whole edge first, which leaves a rigid piece few ways to go on.
    """
    if placements is None or not has_course(placements):
        return TOO_WIDE
    neighbors, odds = neighbors_of(region.cells, region.lattice), Odds(region.stock, placements)
    views = yield from search_views(region.cells, region.lattice)
    plans = [Plan(True, FIRST_WIDTH), Plan(False, FIRST_WIDTH, delay=SIDE_DELAY)]
    if (twins := half_turn(region)) is not None:
        plans.insert(0, Plan(False, FIRST_WIDTH, twins=twins))
    for lap, view in zip(count(), views):
        for plan in [plan for plan in plans if plan.delay <= lap]:
            order = route(view, neighbors, plan.from_corner)
            course = Course(region, placements, neighbors, order, plan.twins)
            yield PLANNING
            beam = Beam(course, odds, plan.width, rng)
            outcome = yield from beam.search()
            if isinstance(outcome, Solved) and outcome.answer is not None:
                return outcome
            if isinstance(outcome, Stopped) or beam.exhaustive:
                if plan.twins is None:
                    return outcome
                del plans[0]
            # Where the beam was seldom full, a much wider one costs little more.
            plan.width *= min(max(2, plan.width * course.area // (1 + beam.kept)), 4)
    return TOO_WIDE
