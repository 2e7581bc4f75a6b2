"""Exact cover by backtracking: Knuth's Algorithm X, on the integers of a `Table`.

A row is alive while it overlaps nothing placed and its piece has a copy to spare. The search
branches on the open cell, or the piece still owed, that has the fewest rows alive. A row that has
been tried is dead for its later siblings, so no tiling comes twice, however many copies there are.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from fourfold.core import Progress, Step
from fourfold.tiling.puzzle import Placement
from fourfold.tiling.solve.copies import needed_area
from fourfold.tiling.solve.fitting import Grid
from fourfold.tiling.solve.table import Table, bits_of

SIGHT = 400  # Only so many open cells, the first, are compared.
NARROW_FROM = 1000  # rows: a shorter table gains nothing by being narrowed
NARROW_BY = 6
WORK_PER_TURN = 30_000  # A unit is one look at an item in a short table: about 0.1 µs.
SEARCHING = Progress("Placing pieces")


@dataclass(slots=True)
class Branch:
    """A position, and the rows that are still to be tried from it, last first.

    `cells` are the open ones below `horizon`, and `owed` the items of pieces short of their least.
    `slack` is the open area that those pieces will not need.
    """

    table: Table
    alive: int
    cells: list[int]
    horizon: int
    owed: list[int]
    slack: int
    untried: list[int]


class Cover:
    """One run of the search. It yields each cover as a list of placements, and with `teach`, steps.

    A `patch` is `(required, area)`: only so many of the cells, the first, must be covered. They
    are part of a board with `area` open cells, so a piece that is owed may go elsewhere.
    """

    def __init__(self, grid: Grid, table: Table, patch: tuple[int, int] | None = None) -> None:
        cells, stock = grid.cells, grid.stock
        self.cells, self.stock, self.table = cells, stock, table
        self.required, self.area = patch or (len(cells), len(cells))
        self.whole = self.required == self.area
        self.sizes = [piece.size for piece in stock]
        self.loose = [k for k, piece in enumerate(stock) if piece.least < piece.most]
        self.largest = max(self.sizes)
        self.ample: float = self.largest  # a slack that affords any spare copy
        self.used = [0] * len(stock)
        self.covered = bytearray(len(cells))
        self.trail: list[tuple[int, list[int]]] = []
        self.blame, self.penalty = [1] * len(table.masks), 0  # added for each dead end
        self.work = 0

    def run(self, teach: bool = False) -> Iterator[list[Placement] | Step | Progress]:
        stack = [self._start()]
        alive, slack, due = stack[0].alive, stack[0].slack, WORK_PER_TURN
        while True:
            item, possible = self._tightest(stack[-1], alive)
            if item is None:
                yield [self._placement(*move) for move in self.trail]
            elif possible:
                stack.append(self._branch(stack[-1], alive, slack, item))
            elif teach:
                yield self._dead_end(item)
            else:
                self.blame[item] += self.penalty
            # stack[0] only starts the run. Each later branch has one move on the trail, once tried.
            while len(self.trail) == len(stack) - 1 or not stack[-1].untried:
                if len(self.trail) < len(stack) - 1:
                    stack.pop()
                    self.give_up()
                if not self.trail:
                    return
                move = self._lift()
                if teach:
                    yield Step("lift", self._placement(*move))
            alive, slack = self._place(stack[-1])
            if teach:
                yield Step("place", self._placement(*self.trail[-1]))
            if self.work > due:
                due = self.work + WORK_PER_TURN
                yield SEARCHING

    def order(self, table: Table, rows: list[int]) -> list[int]:
        """The rows worth trying, best last. As they come, the first piece is tried first."""
        return rows

    def give_up(self) -> None:
        """Called when every move from the present position has been tried."""

    def _start(self) -> Branch:
        slack, first = self.area - needed_area(self.stock), len(self.cells)
        horizon = min(SIGHT, self.required)
        # A piece of one cell fits while any cell is open, so it needs no watching.
        owed = [first + k for k, p in enumerate(self.stock) if p.least and p.size > 1]
        alive = self.table.every_row & ~self._unaffordable(self.table, slack)
        return Branch(
            self.table, alive, list(range(horizon)), horizon, owed if self.whole else [], slack, []
        )

    def _tightest(self, parent: Branch, alive: int) -> tuple[int | None, bool]:
        """The item with the fewest rows alive, and whether it has any. None once all is covered.

        A cell's rows beyond the first count for less, the more it has been blamed.
        """
        masks, covered, blame = parent.table.masks, self.covered, self.blame
        best, fewest = None, inf
        self.work += 40 + len(parent.cells) * (1 + (len(parent.table.rows) >> 10))
        for cell in parent.cells:
            if not covered[cell]:
                rows = alive & masks[cell]
                if not rows:
                    return cell, False
                if (choices := (rows.bit_count() - 1) / blame[cell]) < fewest:
                    best, fewest = cell, choices
        first, used, stock = len(covered), self.used, self.stock
        for item in parent.owed:
            choices = (alive & masks[item]).bit_count() - 1
            if choices < fewest and used[item - first] < stock[item - first].least:
                best, fewest = item, choices
        return best, fewest >= 0

    def _branch(self, parent: Branch, alive: int, slack: int, item: int) -> Branch:
        table, covered, horizon = parent.table, self.covered, parent.horizon
        cells = [cell for cell in parent.cells if not covered[cell]]
        while len(cells) < SIGHT and horizon < self.required:
            if not covered[horizon]:
                cells.append(horizon)
            horizon += 1
        first, used, stock = len(covered), self.used, self.stock
        owed = [k for k in parent.owed if used[k - first] < stock[k - first].least]
        long = len(table.rows) >= NARROW_FROM and horizon == self.required
        if long and alive.bit_count() * NARROW_BY < len(table.rows):
            table = table.narrowed(alive)
            alive = table.every_row
            self.work += 2 * len(table.rows) + 5 * len(table.masks) + 1000
        rows = bits_of(alive & table.masks[item])
        self.work += len(rows) * (10 + (len(table.rows) >> 11))
        return Branch(table, alive, cells, horizon, owed, slack, self.order(table, rows))

    def _place(self, branch: Branch) -> tuple[int, int]:
        """Make the branch's next move, and give the rows alive and the slack after it."""
        row, masks, covered = branch.untried.pop(), branch.table.masks, self.covered
        item, *cells = branch.table.rows[row].tolist()
        piece = item - len(covered)
        self.trail.append((piece, cells))
        self.used[piece] += 1
        _, least, most = self.stock[piece]
        dead = masks[item] if self.used[piece] == most else 0
        for cell in cells:
            covered[cell] = True
            dead |= masks[cell]
        slack = branch.slack - (self.sizes[piece] if self.used[piece] > least else 0)
        if self.loose and slack < self.ample:
            dead |= self._unaffordable(branch.table, slack)
        branch.alive ^= 1 << row
        return branch.alive & ~dead, slack

    def _lift(self) -> tuple[int, list[int]]:
        piece, cells = move = self.trail.pop()
        self.used[piece] -= 1
        for cell in cells:
            self.covered[cell] = False
        return move

    def _unaffordable(self, table: Table, slack: int) -> int:
        """The rows of spare copies that would leave no room for the pieces still owed."""
        dead = 0
        for piece in self.loose:
            if self.sizes[piece] > slack and self.used[piece] >= self.stock[piece].least:
                dead |= table.masks[len(self.cells) + piece]
        return dead

    def _placement(self, piece: int, cells: list[int]) -> Placement:
        return Placement(piece, tuple(self.cells[k] for k in cells[: self.sizes[piece]]))

    def _dead_end(self, item: int) -> Step:
        first = len(self.cells)
        return Step("dead end", (None, (self.cells[item],)) if item < first else (item - first, ()))
