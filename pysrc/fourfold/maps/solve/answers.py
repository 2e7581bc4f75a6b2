"""What a search hands back: a coloring, and the proof that fewer colors cannot do."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Witness:
    """The regions that show why some number of colors is too few, and the reason in a sentence.

    - "clique": regions that all border each other.
    - "odd cycle": a ring of regions, in order.
    - "odd wheel": a hub, then the ring around it.
    - "search": a part of the map that a finished search could not color.
    - "pins": pinned regions that cannot all keep their colors.
    """

    kind: Literal["clique", "odd cycle", "odd wheel", "search", "pins"]
    regions: tuple[int, ...]
    reason: str


@dataclass(frozen=True)
class Coloring:
    """A color for each region. No coloring that keeps the pins has fewer than `lower_bound`.

    >>> Coloring((0, 3, 0), lower_bound=1, witness=None).color_count
    2
    """

    colors: tuple[int, ...]
    lower_bound: int
    witness: Witness | None

    @property
    def color_count(self) -> int:
        """How many different colors are used."""
        return len(set(self.colors))


class Bound(NamedTuple):
    """At least so many colors are needed. A bound of 0 or 1 has no witness."""

    colors: int
    witness: Witness | None = None


class Obstruction(NamedTuple):
    """Regions that the palette cannot color, even alone, while these pins hold."""

    regions: list[int]
    pins: list[int]


def count_colors(count: int) -> str:
    """The count with its noun.

    >>> count_colors(1), count_colors(4)
    ('1 color', '4 colors')
    """
    return "1 color" if count == 1 else f"{count:,} colors"
