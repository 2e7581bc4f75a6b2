"""The teaching methods: plain exact cover, one move at a time."""

from fourfold.core import Outcome, Progress, Search, Solved, Step, Stopped
from fourfold.tiling.puzzle import Puzzle, Tiling
from fourfold.tiling.solve.copies import bare_minimum, remainder, without_gaps
from fourfold.tiling.solve.cover import Node
from fourfold.tiling.solve.deciding import EXHAUSTED, TOO_LARGE
from fourfold.tiling.solve.finding import explained
from fourfold.tiling.solve.paced import PacedCover
from fourfold.tiling.solve.placements import Region, search_matrix
from fourfold.tiling.solve.reasons import wrong_area


class FirstCell(PacedCover):
    """The search that people write first: always cover the first open cell."""

    def choose(self, node: Node) -> tuple[int | None, float]:
        cell = self.covered.find(0)
        return (None, 0) if cell < 0 else (cell, (node.alive & node.matrix.masks[cell]).bit_count())


METHODS = {"fewest": PacedCover, "first-cell": FirstCell}


def search_steps(puzzle: Puzzle, method: str = "fewest") -> Search[Outcome[Tiling]]:
    """Search with no shortcut but a check of the area. Every step holds `(piece, cells, depth)`.

    - "place" and "lift" put a piece on these cells and take it off again.
    - "dead end" holds `(None, (cell,), depth)` for a cell that nothing can cover any more,
      or `(piece, (), depth)` for a piece that has nowhere left to go.

    The depth is the number of pieces that the search has on the board after the step.
    Leaving a gap is no step.
    """
    rest = bare_minimum(remainder(puzzle))
    if (reason := wrong_area(rest)) is not None:
        return (yield from explained(reason, rest))
    if not rest.board:
        return Solved(puzzle.givens)
    region = Region.of(rest)
    matrix = yield from search_matrix(region)
    if matrix is None:
        return Stopped(TOO_LARGE)
    depth, gap = 0, len(puzzle.pieces)
    for event in METHODS[method](region, matrix).run(teach=True):
        if isinstance(event, list):
            return Solved((*puzzle.givens, *without_gaps(puzzle, event)))
        if isinstance(event, Progress):
            yield event
        elif event.data[0] != gap:
            depth += {"place": 1, "lift": -1, "dead end": 0}[event.kind]
            yield Step(event.kind, (*event.data, depth))
    return (yield from explained(EXHAUSTED, rest))
