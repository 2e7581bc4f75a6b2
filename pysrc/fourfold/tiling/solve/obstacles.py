"""Why a puzzle has no tiling, in a sentence and as something to show on the board."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from fourfold.core import Impossible
from fourfold.polyforms.shapes import Cell

Kind: TypeAlias = Literal["area", "piece", "cell", "island", "checkerboard", "search"]


@dataclass(frozen=True)
class Obstacle:
    """The witness of an `Impossible`.

    `cells` are the cell, the island, or the shaded cells of a coloring. `flips_would_help` is
    true when a tiling was found with pieces that may turn and flip.
    """

    kind: Kind
    cells: tuple[Cell, ...] = ()
    pieces: tuple[int, ...] = ()
    flips_would_help: bool = False


def blocked(
    reason: str, kind: Kind, cells: Iterable[Cell] = (), pieces: Iterable[int] = ()
) -> Impossible:
    return Impossible(reason, Obstacle(kind, tuple(sorted(cells)), tuple(pieces)))


def exhausted() -> Impossible:
    return blocked("A search of every way to place the pieces found no tiling.", "search")


def cells_in_words(count: int) -> str:
    """
    >>> cells_in_words(1), cells_in_words(1200)
    ('1 cell', '1,200 cells')
    """
    return f"{count:,} cell{'' if count == 1 else 's'}"
