"""What a program's colors come to. Nothing that it sent is trusted."""

from typing import Any

from fourfold.core import limits
from fourfold.core.assignment import Case, Judgment
from fourfold.core.words import counted, some_of
from fourfold.geometry.graphs import Graph
from fourfold.maps.assignment.effort import COLORS
from fourfold.maps.check import check_coloring
from fourfold.maps.solve import BLANK

LONGEST_SHOWN = 40


def colors_given(value: Any, count: int) -> list[Any]:
    """What each tile's color was left as."""
    colors = value.get("colors") if isinstance(value, dict) else None
    return colors if isinstance(colors, list) and len(colors) == count else [None] * count


def numbered(color: Any, below: int = limits.COLORS) -> int:
    """A color as a number, which is `BLANK` for all that is not one."""
    return color if type(color) is int and 0 <= color < below else BLANK


def shown(color: Any) -> str:
    """A color that is not one, for a sentence."""
    return " ".join(str(color)[:LONGEST_SHOWN].split())


def judge(case: Case, value: Any) -> Judgment:
    """The first kind of mistake that there is."""
    puzzle, *more = case.call["arguments"]
    graph, told = puzzle["neighbors"], value if isinstance(value, dict) else {}
    called = f"fourcolor was given a map of {counted(len(graph), 'tile')}"
    called += ", after other maps" * (case.call["function"] == "color" and bool(more))
    if told.get("stopped"):
        kind, what = "unfinished", "It was still searching when it was stopped."
    else:
        kind, what = _mistake(graph, colors_given(value, len(graph)))
    if told.get("changed") and kind != "unfinished":
        kind, what = kind or "changed", f"{what} It changed the map's tiles or their neighbors."
    return Judgment(not kind, f"{called}. {what}", kind)


def _mistake(graph: Graph, given: list[Any]) -> tuple[str, str]:
    colors = [numbered(color, COLORS) for color in given]
    report = check_coloring(graph, colors)
    if odd := [tile for tile in report.blanks if given[tile] is not None]:
        gave = f"It gave tile {odd[0]} the color {shown(given[odd[0]])}"
        return "not a color", f"{gave}, but the colors are 0, 1, 2 and 3."
    if report.clashes:
        (a, b), others = report.clashes[0], len(report.clashes) - 1
        more = f" So it is at {counted(others, 'more border')}." * bool(others)
        return (
            "clash",
            f"It gave color {colors[a]} to tiles {a} and {b}, which are neighbors.{more}",
        )
    if len(report.blanks) == len(graph):
        return "uncolored", "It left every tile's color as None, though the map can be colored."
    if report.blanks:
        tiles = f"tile{'s' * (len(report.blanks) > 1)} {some_of([*map(str, report.blanks)])}"
        stuck = (t for t in report.blanks if len({colors[n] for n in graph[t]} - {BLANK}) == COLORS)
        why = "".join(
            f" Tile {tile} has neighbors in all four colors, so an earlier choice must be undone."
            for tile in list(stuck)[:1]
        )
        return "uncolored", f"It left {tiles} with no color.{why}"
    return "", "It colored every tile, and no two neighbors match."
