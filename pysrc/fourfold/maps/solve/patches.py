"""Repaint all the regions near a blocked one at once, or find an obstruction among them.

A patch is the regions nearest the blocked one, and its *rim* is the colored regions around
it. If the patch can be colored to fit its rim, the work is done. If it cannot be colored
even with the rim ignored, neither can the map. So a small obstruction is found at a small
cost, however large the map.
"""

from collections.abc import Container
from itertools import islice

from fourfold.core import Progress, Search
from fourfold.maps.solve.answers import Obstruction
from fourfold.maps.solve.exact import solve_puzzle
from fourfold.maps.solve.graph import BLANK
from fourfold.maps.solve.painting import Painting
from fourfold.maps.solve.puzzle import Puzzle

CUTTING = Progress("Searching around a blocked region")


def repaint_patch(painting: Painting, center: int, size: int) -> Search[Obstruction | None]:
    """Try a patch of so many regions. If that settles nothing, `center` stays blank."""
    patch = []
    for region in islice(painting.nearby(center), size):
        patch.append(region)
        if painting.pace.due(4 * len(painting.graph[region])):
            yield CUTTING
    has_rim = len(patch) == size
    beats = size // 8 if has_rim else None

    puzzle = yield from _cut_out(painting, patch, fixed=range(len(painting.graph)))
    verdict = yield from solve_puzzle(puzzle, painting.rng, beats)
    if verdict and verdict.colors is not None:
        colors = [painting.palette[color] for color in verdict.colors]
        painting.recolor(dict(zip(patch, colors, strict=True)))
        return None

    if has_rim:
        puzzle = yield from _cut_out(painting, patch, fixed=painting.locked)
        verdict = yield from solve_puzzle(puzzle, painting.rng, beats)
    if verdict and verdict.colors is None:
        core = sorted(patch[place] for place in verdict.core)
        pins = {other for r in core for other in painting.graph[r] if other in painting.locked}
        return Obstruction(core, sorted(pin for pin in pins if painting.colors[pin] != BLANK))
    return None


def _cut_out(painting: Painting, patch: list[int], fixed: Container[int]) -> Search[Puzzle]:
    """The patch as a puzzle whose colors must fit the `fixed` regions outside it.

    Regions are renumbered by their place in the patch, and colors by theirs in the palette.
    """
    colors, palette = painting.colors, painting.palette
    place = {region: i for i, region in enumerate(patch)}
    number = {color: i for i, color in enumerate(palette)}
    puzzle = Puzzle([], len(palette), [], [])
    for region in patch:
        neighbors = painting.graph[region]
        taken = {colors[other] for other in neighbors if other not in place and other in fixed}
        puzzle.graph.append([place[other] for other in neighbors if other in place])
        puzzle.options.append([number[color] for color in palette if color not in taken])
        puzzle.hints.append(number.get(colors[region], BLANK))
        if painting.pace.due(4 * len(neighbors) + len(palette)):
            yield CUTTING
    return puzzle
