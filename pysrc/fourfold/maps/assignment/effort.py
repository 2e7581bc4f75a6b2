"""How students' usual programs would fare on a map. Tests are chosen by these measures."""

from collections.abc import Sequence

from fourfold.geometry.graphs import Graph

COLORS = 4


def placements(graph: Graph, order: Sequence[int], most: int, undo: bool = True) -> int | None:
    """How many colors backtracking places, in this order. None if it fails, or needs over `most`.

    Without `undo`, a region keeps its last color when the search retreats from it.
    """
    colors = [-1] * len(graph)
    tried = [0] * (len(order) + 1)  # at each depth, the colors below this have had their turn
    depth = placed = 0
    while 0 <= depth < len(order) and placed <= most:
        region = order[depth]
        taken = {colors[other] for other in graph[region]}
        color = tried[depth]
        while color in taken:
            color += 1
        if color < COLORS:
            colors[region], tried[depth], tried[depth + 1] = color, color + 1, 0
            depth, placed = depth + 1, placed + 1
        else:
            colors[region] = -1 if undo else colors[region]
            depth -= 1
    return placed if depth == len(order) else None


def usual_orders(graph: Graph) -> list[list[int]]:
    """By index, and with the most neighbors first; then the other orders that students try."""
    index = list(range(len(graph)))
    most = sorted(index, key=lambda region: -len(graph[region]))
    fewest = sorted(index, key=lambda region: len(graph[region]))
    return [index, most, index[::-1], fewest[::-1], _walk(graph, 0), _walk(graph, -1), fewest]


def _walk(graph: Graph, end: int) -> list[int]:
    """Breadth first from the start (0) of the waiting list, or depth first from its end (-1)."""
    seen: dict[int, None] = {}
    for start in range(len(graph)):
        waiting = [start]
        while waiting:
            if (region := waiting.pop(end)) not in seen:
                seen[region] = None
                waiting += graph[region][:: end or 1]
    return list(seen)
