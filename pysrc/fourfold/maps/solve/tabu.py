"""Local search: color everything, clashes and all, then move the clashes until they vanish.

Hertz and de Werra, "Using tabu search techniques for graph coloring", 1987, with the tenure
of Galinier and Hao, "Hybrid evolutionary algorithms for graph coloring", 1999.
"""

from random import Random

from fourfold.core import Progress, Search
from fourfold.maps.solve.graph import BLANK
from fourfold.maps.solve.pace import Pace
from fourfold.maps.solve.puzzle import Puzzle, Verdict, least_clashing

MOVING = Progress("Moving clashes around")


def tabu_search(puzzle: Puzzle, rng: Random) -> Search[Verdict]:
    """Keep making the best move that does not undo a recent one. It never gives up.

    >>> from fourfold.core import finish
    >>> path = Puzzle([[1], [0, 2], [1]], 2, [[0, 1]] * 3, hints=[0, 0, 0])
    >>> finish(tabu_search(path, Random(0))).colors
    [0, 1, 0]
    """
    state, pace = _Clashes(puzzle), Pace()
    for region, hint in enumerate(puzzle.hints):
        options = puzzle.options[region]
        color = hint if hint in options else least_clashing(puzzle, state.colors, region, options)
        state.move(region, color)
        if pace.due(8 + 2 * len(puzzle.graph[region])):
            yield MOVING

    turn = 0
    while state.clashing:
        turn += 1
        work = 16 + 2 * len(state.clashing) * puzzle.color_count
        if moves := state.best_moves(turn):
            region, color = rng.choice(moves)
            tenure = 1 + rng.randrange(10) + 6 * len(state.clashing) // 10
            state.banned_until[region][state.colors[region]] = turn + tenure
            state.move(region, color)
            work += 3 * len(puzzle.graph[region])
        if pace.due(work):
            yield MOVING
    return Verdict(state.colors, [])


class _Clashes:
    """A coloring with clashes. `seen[region][color]` counts the neighbors that have the color."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.colors = [BLANK] * len(puzzle.graph)
        self.seen = [[0] * puzzle.color_count for _ in puzzle.graph]
        self.banned_until = [[0] * puzzle.color_count for _ in puzzle.graph]
        self.clashing: dict[int, None] = {}  # a set with a dependable order

    def best_moves(self, turn: int) -> list[tuple[int, int]]:
        """The allowed changes to one clashing region that leave the fewest clashes."""
        moves: list[tuple[int, int]] = []
        least = len(self.colors)
        for region in self.clashing:
            seen, banned_until = self.seen[region], self.banned_until[region]
            current = self.colors[region]
            for color in self.puzzle.options[region]:
                growth = seen[color] - seen[current]
                if growth <= least and color != current and banned_until[color] < turn:
                    if growth < least:
                        least, moves = growth, []
                    moves.append((region, color))
        return moves

    def move(self, region: int, color: int) -> None:
        """Change one region's color."""
        colors, old = self.colors, self.colors[region]
        colors[region] = color
        for other in self.puzzle.graph[region]:
            seen = self.seen[other]
            seen[color] += 1
            if colors[other] == color:
                self.clashing[other] = None
            if old != BLANK:
                seen[old] -= 1
                if colors[other] == old and not seen[old]:
                    del self.clashing[other]
        if self.seen[region][color]:
            self.clashing[region] = None
        else:
            self.clashing.pop(region, None)
