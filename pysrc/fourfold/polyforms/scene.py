"""The scene of the Polyominoes tab."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, TypedDict

from fourfold.core import InputError, limits
from fourfold.core.fields import Fields, of_type, read_list
from fourfold.core.options import option, read_options, write_options
from fourfold.core.scene import Scene
from fourfold.polyforms.catalog import census_degree
from fourfold.polyforms.filters import NO_FILTER, Filter
from fourfold.polyforms.lattice import SQUARE, Cell, Shape
from fourfold.polyforms.shapes import KINDS, is_polyomino, kind_named, normalize


class SavedPolyominoes(TypedDict):
    """The saved fields. The filter holds those of its options that are set."""

    n: int
    selected: list[list[int]] | None
    filter: dict[str, bool | int | str]
    picked: list[list[list[int]]]


class Growth(TypedDict):
    """A step of the player: the shape just grown, and the latest of the `count` that are kept."""

    cells: Shape
    added: Cell | None
    kept: list[Shape]
    count: int
    twin: tuple[int, Shape] | None  # the number and the cells of the shape that it copies
    fresh: bool


@dataclass(frozen=True)
class PolyominoScene(Scene):
    """A list of shapes, or past the longest list a count of them.

    `selected` lies as the user has turned it. The `picked` shapes are on their
    way to a puzzle, and may come from lists of any degree and kind.
    """

    n: int
    kind: str = option(
        "free",
        "Kind",
        "Free shapes may turn and flip, one-sided ones only turn, and fixed ones neither.",
        choices=KINDS,
        read=lambda value: kind_named(value, "the value"),
    )
    selected: Shape | None = None
    filter: Filter = NO_FILTER
    picked: tuple[Shape, ...] = ()
    count_only: bool = option(
        False, "Count", "Print only how many there are.", flag="--count", since=2
    )

    type = "polyominoes"
    options = (Filter,)
    played: ClassVar = {
        "grow": "Grow one of each",
        "grow-fixed": "Grow every fixed shape",
        "redelmeier": "Redelmeier's method",
    }

    @classmethod
    def read(cls, fields: Fields) -> "PolyominoScene":
        """The scene of a document."""
        options = read_options(cls, fields)
        only = fields.optional("filter", _read_filter, NO_FILTER)
        n = fields.required("n", lambda value: census_degree(value, options["kind"], only))
        selected = fields.optional("selected", normalize, None)
        if selected is not None and not is_polyomino(selected, n):
            raise InputError(f'field "selected": must be a polyomino of {n} cells')
        picked = fields.optional("picked", _read_picked, cls.picked)
        return cls(n, selected=selected, filter=only, picked=picked, **options)

    def write(self) -> SavedPolyominoes:
        """The scene's fields."""
        return {
            "n": self.n,
            "selected": _pairs(self.selected) if self.selected else None,
            "filter": {key: to for key, to in write_options(self.filter).items() if to is not None},
            "picked": [_pairs(shape) for shape in self.picked],
            **write_options(self),  # type: ignore[typeddict-item]
        }

    @classmethod
    def version_of(cls, fields: Mapping[str, Any]) -> int:
        """Format 1 cannot hold two picks that are one shape under the scene's kind."""
        picked = [tuple(map(tuple, cells)) for cells in fields["picked"]]
        forms = {_least_orientation(shape, fields["kind"]) for shape in picked}
        return max(super().version_of(fields), 2 if len(forms) < len(picked) else 1)


@lru_cache(limits.PIECES)  # every edit writes the scene
def _least_orientation(shape: Shape, kind: str) -> Shape:
    return min(SQUARE.orientations(shape, kind))


def _read_filter(value: Any) -> Filter:
    fields = Fields(of_type(dict, "an object")(value))
    only = Filter(**read_options(Filter, fields))
    fields.close()
    return only


def _read_picked(value: Any) -> tuple[Shape, ...]:
    if len(read_list(value)) > limits.PIECES:
        raise InputError(f"must hold at most {limits.PIECES:,} shapes")
    shapes = tuple(normalize(cells) for cells in value)
    for index, shape in enumerate(shapes):
        if len(shape) > limits.PIECE_CELLS or not is_polyomino(shape):
            raise InputError(
                f"entry {index} must be a polyomino of 1 to {limits.PIECE_CELLS} cells"
            )
    if len(set(shapes)) < len(shapes):
        raise InputError("holds a shape twice")
    return shapes


def _pairs(shape: Shape) -> list[list[int]]:
    return [list(cell) for cell in shape]
