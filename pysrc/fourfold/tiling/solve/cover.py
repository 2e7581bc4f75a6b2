"""Exact cover by backtracking: Knuth's Algorithm X ("Dancing Links", 2000), on a `Matrix`.

    If every item is covered, that is a cover.
    Otherwise choose the item with the fewest rows alive. For each of those rows:
        place it, which kills the rows that clash with it; search the rest; lift it.

Knuth unlinks the dead rows and links them in again. Here the rows alive are one integer, which
each node keeps, so backing up restores nothing. A piece's rows die with its last copy. A row that
has been tried is dead for its later siblings, so no tiling comes twice, however many the copies.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from fourfold.core import Progress, Step
from fourfold.tiling.puzzle import Placement
from fourfold.tiling.solve.copies import needed_area
from fourfold.tiling.solve.placements import Matrix, Region, bits_of

SEARCHING = Progress("Placing pieces")


@dataclass(slots=True)
class Node:
    """A position in the search. Once it has branched, `untried` has its rows to try, last first.

    `cells` include the open ones, and `owed` the items of the pieces short of their least.
    `slack` is the open area that those pieces will not need.
    """

    matrix: Matrix
    alive: int
    cells: list[int]
    owed: list[int]
    slack: int
    untried: list[int] | None = None


class AlgorithmX:
    """One run of the search. `trail` has the piece and the cells of each row that is placed."""

    def __init__(self, region: Region, matrix: Matrix) -> None:
        self.cells, self.stock, self.matrix = region.cells, region.stock, matrix
        self.area = len(self.cells)
        self.sizes = [piece.size for piece in self.stock]
        self.loose = [k for k, piece in enumerate(self.stock) if piece.least < piece.most]
        self.ample: float = max(self.sizes)  # a slack that affords any spare copy
        self.used = [0] * len(self.stock)
        self.covered = bytearray(len(self.cells))
        self.trail: list[tuple[int, list[int]]] = []

    def run(self, teach: bool = False) -> Iterator[list[Placement] | Step | Progress]:
        """Yield each cover as a list of placements and, with `teach`, every step on the way."""
        stack = [self.root()]
        while True:
            item, choices = self.choose(stack[-1])
            if item is None:
                yield [self._placement(*move) for move in self.trail]
            elif choices:
                self.branch(stack[-1], item)
            elif teach:
                yield self._dead_end(item)
            while not stack[-1].untried:
                if not self.trail:
                    return
                move = self.lift(stack.pop())
                if teach:
                    yield Step("lift", self._placement(*move))
            stack.append(self.place(stack[-1]))
            if teach:
                yield Step("place", self._placement(*self.trail[-1]))
            if self.pauses(stack[-1]):
                yield SEARCHING

    def root(self) -> Node:
        slack, first = self.area - needed_area(self.stock), len(self.cells)
        # A piece of one cell fits while any cell is open, so it needs no watching.
        owed = [first + k for k, p in enumerate(self.stock) if p.least and p.size > 1]
        alive = self.matrix.every_row & ~self.unaffordable(self.matrix, slack)
        return Node(self.matrix, alive, list(range(first)), owed, slack)

    def choose(self, node: Node) -> tuple[int | None, float]:
        """The open cell or owed piece with the fewest rows, and how many. None if none is left."""
        best, fewest = self.choose_cell(node)
        alive, masks, first = node.alive, node.matrix.masks, len(self.cells)
        for item in node.owed if fewest else ():
            rows = (alive & masks[item]).bit_count()
            if rows < fewest and self.used[item - first] < self.stock[item - first].least:
                best, fewest = item, rows
        return best, fewest

    def choose_cell(self, node: Node) -> tuple[int | None, float]:
        alive, masks, covered = node.alive, node.matrix.masks, self.covered
        best, fewest = None, inf
        for cell in node.cells:
            if not covered[cell] and (rows := (alive & masks[cell]).bit_count()) < fewest:
                if not rows:
                    return cell, 0
                best, fewest = cell, rows
        return best, fewest

    def branch(self, node: Node, item: int) -> None:
        """List the rows to try, and strike off what is settled, for the nodes below."""
        first, covered, used, stock = len(self.cells), self.covered, self.used, self.stock
        node.cells = [cell for cell in node.cells if not covered[cell]]
        node.owed = [k for k in node.owed if used[k - first] < stock[k - first].least]
        node.untried = self.order(node.matrix, bits_of(node.alive & node.matrix.masks[item]))

    def order(self, matrix: Matrix, rows: list[int]) -> list[int]:
        """The rows worth trying, best last. As they come, the first piece is tried first."""
        return rows

    def place(self, node: Node) -> Node:
        """Place the node's next row, and give the node that it leads to."""
        assert node.untried
        row, masks, covered = node.untried.pop(), node.matrix.masks, self.covered
        item, *cells = node.matrix.rows[row].tolist()
        piece = item - len(covered)
        self.trail.append((piece, cells))
        self.used[piece] += 1
        least, most = self.stock[piece].least, self.stock[piece].most
        dead = masks[item] if self.used[piece] == most else 0
        for cell in cells:
            covered[cell] = True
            dead |= masks[cell]
        slack = node.slack - (self.sizes[piece] if self.used[piece] > least else 0)
        if self.loose and slack < self.ample:
            dead |= self.unaffordable(node.matrix, slack)
        node.alive ^= 1 << row
        return Node(node.matrix, node.alive & ~dead, node.cells, node.owed, slack)

    def lift(self, node: Node) -> tuple[int, list[int]]:
        """Take back the row that led to this node."""
        piece, cells = move = self.trail.pop()
        self.used[piece] -= 1
        for cell in cells:
            self.covered[cell] = False
        return move

    def unaffordable(self, matrix: Matrix, slack: int) -> int:
        """The rows of spare copies that would leave no room for the pieces still owed."""
        dead = 0
        for piece in self.loose:
            if self.sizes[piece] > slack and self.used[piece] >= self.stock[piece].least:
                dead |= matrix.masks[len(self.cells) + piece]
        return dead

    def pauses(self, node: Node) -> bool:
        """Whether to let others have a turn before this node is searched."""
        return False

    def _placement(self, piece: int, cells: list[int]) -> Placement:
        return Placement(piece, tuple(self.cells[k] for k in cells[: self.sizes[piece]]))

    def _dead_end(self, item: int) -> Step:
        first = len(self.cells)
        return Step("dead end", (None, (self.cells[item],)) if item < first else (item - first, ()))
