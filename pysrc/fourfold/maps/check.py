"""Judge a coloring by looking at every border. Nothing here is shared with the solvers."""

from collections.abc import Sequence
from dataclasses import dataclass

from fourfold.core import InputError


@dataclass(frozen=True)
class ColoringReport:
    """What is wrong with a coloring, if anything, and the colors it uses. All are sorted."""

    clashes: tuple[tuple[int, int], ...]
    blanks: tuple[int, ...]
    colors_used: tuple[int, ...]
    splits: tuple[tuple[int, int], ...] = ()  # two regions of one owner, in different colors

    @property
    def color_count(self) -> int:
        """How many different colors are used."""
        return len(self.colors_used)

    @property
    def proper(self) -> bool:
        """Whether every region has a color: that of its owner, and of no other neighbor."""
        return not (self.clashes or self.blanks or self.splits)

    def __bool__(self) -> bool:
        return self.proper


def check_coloring(
    graph: Sequence[Sequence[int]], colors: Sequence[int], owners: Sequence[str] = ()
) -> ColoringReport:
    """Find the borders with one color on both sides, and the blank (negative) regions.

    Regions that have one owner may match, and must.

    >>> check_coloring([[1], [0, 2], [1]], [3, 3, -1])
    ColoringReport(clashes=((0, 1),), blanks=(2,), colors_used=(3,), splits=())
    >>> check_coloring([[1], [0, 2], [1]], [3, 3, 0], "aaa").splits
    ((0, 2),)
    """
    if len(colors) != len(graph):
        raise InputError(f"expected one color for each region: {len(graph):,}, not {len(colors):,}")
    clashes = [
        (a, b)
        for a, neighbors in enumerate(graph)
        for b in neighbors
        if a < b and colors[a] == colors[b] >= 0
        if not (owners and owners[a] and owners[a] == owners[b])
    ]
    examples: dict[str, dict[int, int]] = {}  # for each owner, its first region in each color
    for region, owner in enumerate(owners):
        if owner and colors[region] >= 0:
            examples.setdefault(owner, {}).setdefault(colors[region], region)
    splits = [(a, b) for a, *rest in map(dict.values, examples.values()) for b in rest]
    return ColoringReport(
        clashes=tuple(sorted(clashes)),
        blanks=tuple(region for region, color in enumerate(colors) if color < 0),
        colors_used=tuple(sorted({color for color in colors if color >= 0})),
        splits=tuple(sorted(splits)),
    )
