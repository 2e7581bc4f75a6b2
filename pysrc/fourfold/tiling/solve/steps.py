"""The teaching methods: plain exact cover, one move at a time."""

from collections.abc import Sequence

from fourfold.core import Outcome, Progress, Search, Solved, Step, Stopped
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling
from fourfold.tiling.solve.copies import bare_minimum, stock_of, with_givens, without_gaps
from fourfold.tiling.solve.cover import Branch, Cover
from fourfold.tiling.solve.finding import TOO_LARGE, explained, left_to_do
from fourfold.tiling.solve.fitting import Grid, along_short_side
from fourfold.tiling.solve.obstacles import exhausted
from fourfold.tiling.solve.reasons import wrong_area
from fourfold.tiling.solve.table import search_table


class FirstCell(Cover):
    """The search that people write first: always cover the first open cell."""

    def _tightest(self, parent: Branch, alive: int) -> tuple[int | None, bool]:
        cell = self.covered.find(0)
        return (None, True) if cell < 0 else (cell, bool(alive & parent.table.masks[cell]))


METHODS = {"fewest": Cover, "first-cell": FirstCell}


def search_steps(
    puzzle: Puzzle, placed: Sequence[Placement] = (), method: str = "fewest"
) -> Search[Outcome[Tiling]]:
    """Search with no shortcut but a check of the area. Every step holds `(piece, cells, depth)`.

    - "place" and "lift" put a piece on these cells and take it off again.
    - "dead end" holds `(None, (cell,), depth)` for a cell that nothing can cover any more,
      or `(piece, (), depth)` for a piece that has nowhere left to go.

    The depth is the number of pieces that the search has on the board after the step.
    Leaving a gap is no step.
    """
    placed = with_givens(puzzle, placed)
    rest = bare_minimum(left_to_do(puzzle, placed))
    if (reason := wrong_area(rest)) is not None:
        return (yield from explained(reason, rest, bool(placed)))
    if not rest.board:
        return Solved(tuple(placed))
    grid = Grid(along_short_side(rest.board), stock_of(rest), rest.moves)
    table = yield from search_table(grid)
    if table is None:
        return Stopped(TOO_LARGE)
    depth, gap = 0, len(puzzle.pieces)
    for event in METHODS[method](grid, table).run(teach=True):
        if isinstance(event, list):
            return Solved((*placed, *without_gaps(puzzle, event)))
        if isinstance(event, Progress):
            yield event
        elif event.data[0] != gap:
            depth += {"place": 1, "lift": -1, "dead end": 0}[event.kind]
            yield Step(event.kind, (*event.data, depth))
    return (yield from explained(exhausted(), rest, bool(placed)))
