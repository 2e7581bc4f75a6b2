"""Algorithm X on a board of any size: each node takes little time, and the search takes turns."""

from fourfold.tiling.solve.cover import AlgorithmX, Node
from fourfold.tiling.solve.placements import Matrix, Region

SIGHT = 400  # Only so many open cells, the first, are compared.
NARROW_FROM = 1000  # rows: a shorter matrix gains nothing by being narrowed
NARROW_BY = 6
WORK_PER_TURN = 30_000  # A unit is one look at an item in a short matrix: about 0.1 µs.


class PacedCover(AlgorithmX):
    """A run that looks only as far as a horizon, drops dead rows, and counts its work.

    A `patch` is `(required, area)`: only so many of the cells, the first, must be covered. They
    are part of a board with `area` open cells, so a piece that is owed may go elsewhere.
    """

    def __init__(
        self, region: Region, matrix: Matrix, patch: tuple[int, int] | None = None
    ) -> None:
        super().__init__(region, matrix)
        self.required, self.area = patch or (self.area, self.area)
        self.whole = self.required == self.area
        self.work = 0  # in this turn

    def root(self) -> Node:
        node = super().root()
        node.cells = node.cells[: min(SIGHT, self.required)]
        node.owed = node.owed if self.whole else []
        self.pauses(node)  # to count its work
        return node

    def branch(self, node: Node, item: int) -> None:
        """Move the horizon on, until as many open cells are in sight as before."""
        horizon = node.cells[-1] + 1 if len(node.cells) == SIGHT else self.required
        if horizon < self.required:
            node.cells = [cell for cell in node.cells if not self.covered[cell]]
            while len(node.cells) < SIGHT and horizon < self.required:
                if not self.covered[horizon]:
                    node.cells.append(horizon)
                horizon += 1
        if len(node.matrix.rows) >= NARROW_FROM and horizon == self.required:
            self._narrow(node)
        rows = (node.alive & node.matrix.masks[item]).bit_count()
        self.work += rows * (10 + (len(node.matrix.rows) >> 11))
        super().branch(node, item)

    def _narrow(self, node: Node) -> None:
        if node.alive.bit_count() * NARROW_BY < len(node.matrix.rows):
            node.matrix = matrix = node.matrix.narrowed(node.alive)
            node.alive = matrix.every_row
            self.work += 2 * len(matrix.rows) + 5 * len(matrix.masks) + 1000

    def pauses(self, node: Node) -> bool:
        if is_due := self.work > WORK_PER_TURN:
            self.work = 0
        self.work += 40 + len(node.cells) * (1 + (len(node.matrix.rows) >> 10))
        return is_due
