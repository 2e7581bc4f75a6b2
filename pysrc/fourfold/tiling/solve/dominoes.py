"""Tiling by one piece of two cells, which is matching: Edmonds's blossom algorithm (1965).

To cover one more cell, find a path from it to another open cell on which every second step is a
domino, and shift the dominoes along it. On hexagons such a path can run into itself, in a ring
of odd length: a blossom. It can be left by any of its cells, so it counts as one cell, its base.
"""

from random import Random

from fourfold.core import Impossible, Progress, Search, Solved
from fourfold.core.words import counted
from fourfold.polyforms.words import cell_noun
from fourfold.tiling.puzzle import Placement, Tiling, blocked
from fourfold.tiling.solve.placements import Placements, Region

CELLS_PER_TURN = 1000
PAIRING = Progress("Pairing the cells")


class Tree:
    """The paths from one open cell, the root, on which every second step is a domino.

    An `outer` cell is the root or ends such a path with a domino. `link` has the step back from
    each cell that a path enters without one. `merged` leads from a cell to its blossom's base.
    """

    def __init__(self, root: int, mate: dict[int, int]) -> None:
        self.mate, self.outer, self.merged = mate, [root], {root: root}
        self.link: dict[int, int] = {}

    def step(self, cell: int, near: int) -> bool:
        """Go on from an outer cell to one beside it, and say whether that covered the root."""
        if near in self.merged:
            if self.base(cell) != self.base(near):
                top = self._fork(cell, near)
                self._shrink(cell, near, top)
                self._shrink(near, cell, top)
        elif near not in self.link:
            self.link[near] = cell
            if near not in self.mate:
                self._shift(near)
                return True
            self._reach(self.mate[near])
        return False

    def base(self, cell: int) -> int:
        while (above := self.merged[cell]) != cell:
            self.merged[cell] = self.merged[above]
            cell = above
        return cell

    def _reach(self, cell: int) -> None:
        if cell not in self.merged:
            self.merged[cell] = cell
            self.outer.append(cell)

    def _fork(self, one: int, other: int) -> int:
        """The base at which the paths to two cells part. Both are walked back in turn."""
        passed, walkers = set(), [self.base(one), self.base(other)]
        for base in walkers:
            if base in passed:
                break
            passed.add(base)
            if base in self.mate:
                walkers.append(self.base(self.link[self.mate[base]]))
        return base

    def _shrink(self, cell: int, across: int, top: int) -> None:
        """Merge one side of a blossom into its base, and link it the other way round the ring."""
        while self.base(cell) != top:
            self.link[cell], across = across, self.mate[cell]
            self._reach(across)
            for each in (cell, across):
                if self.merged[each] == each:
                    self.merged[each] = top
            cell = self.link[across]

    def _shift(self, end: int | None) -> None:
        while end is not None:
            cell = self.mate[end] = self.link[end]
            self.mate[cell], end = end, self.mate.get(cell)


def search_dominoes(
    region: Region, piece: int, placements: Placements, rng: Random
) -> Search[Solved[Tiling] | Impossible]:
    """Cover the cells one by one. If one cannot be, its tree is the reason."""
    cells = region.cells
    beside: list[list[int]] = [[] for _ in cells]
    for one, other in sorted(placements.tolist(), key=lambda pair: [cells[k] for k in pair]):
        beside[one].append(other)
        beside[other].append(one)
    mate: dict[int, int] = {}
    work = 0
    dark_first = sorted(range(len(cells)), key=lambda cell: sum(cells[cell]) % 2)
    for root in (cell for cell in dark_first if cell not in mate):
        tree = Tree(root, mate)
        for cell in tree.outer:
            if (work := work + 1) % CELLS_PER_TURN == 0:
                yield PAIRING
            onward = [near for near in beside[cell] if near in tree.merged or near not in tree.link]
            rng.shuffle(onward)
            if any(tree.step(cell, near) for near in onward):
                break
        else:
            return _too_few_partners(region, tree)
    pairs = ((cells[one], cells[other]) for one, other in mate.items())
    return Solved(tuple(sorted(Placement(piece, pair) for pair in pairs if pair[0] < pair[1])))


def _too_few_partners(region: Region, tree: Tree) -> Impossible:
    """Tutte's condition: each blossom has an odd size, and there is one more than inner cells."""
    noun, count = cell_noun(region.lattice), len(tree.outer)
    groups = len({tree.base(cell) for cell in tree.outer})
    others = counted(groups - 1, "other")
    if groups == count:
        why = f"each need a piece of their own, but can be paired with only {others}"
    elif groups == 1:
        why = "can be paired only with each other, and their number is odd"
    else:
        why = (
            f"form {groups:,} groups of odd size. Each group needs a partner from outside, "
            f"but together they can be paired with only {others}"
        )
    cells = [region.cells[cell] for cell in tree.outer]
    return blocked(f"These {count:,} {noun}s {why}.", "checkerboard", cells)
