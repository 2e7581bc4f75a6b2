"""The scene of the Polyominoes tab."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, ClassVar, TypedDict

from fourfold.core import InputError, limits
from fourfold.core.fields import Fields, of_type, read_list
from fourfold.core.options import option, read_options, write_options
from fourfold.core.scene import Scene
from fourfold.polyforms.catalog import census_degree, longest_list
from fourfold.polyforms.figures import Stencil
from fourfold.polyforms.filters import NO_FILTER, Filter
from fourfold.polyforms.grids import GRIDS, LATTICES
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice, Shape
from fourfold.polyforms.shapes import KINDS, is_polyomino, kind_named, normalize
from fourfold.polyforms.words import polyform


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
    stencil: Stencil


@dataclass(frozen=True)
class PolyominoScene(Scene):
    """A list of shapes, or past the longest list a count of them.

    `selected` lies as the user has turned it. The `picked` shapes are on their
    way to a puzzle, and may come from lists of any degree and kind on its grid.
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
    grid: str = option(
        "square",
        "Grid",
        "What the shapes are made of. On the king's grid, squares join by corners too.",
        choices=GRIDS,
        since=2,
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
        grid, lattice = options["grid"], LATTICES[options["grid"]]
        only = fields.optional("filter", partial(_read_filter, lattice), NO_FILTER)
        n = fields.required("n", lambda n: census_degree(n, options["kind"], only, lattice))
        selected = fields.optional("selected", partial(normalize, grid=grid), None)
        if selected is not None and not is_polyomino(selected, n, grid=grid):
            raise InputError(f'field "selected": must be a {polyform(lattice)} of {n} cells')
        picked = fields.optional("picked", partial(_read_picked, lattice), cls.picked)
        return cls(n, selected=selected, filter=only, picked=picked, **options)

    @property
    def lattice(self) -> Lattice:
        """The grid itself."""
        return LATTICES[self.grid]

    @property
    def question(self) -> tuple[int, str, Filter, Lattice]:
        """What to list or count."""
        return self.n, self.kind, self.filter, self.lattice

    @property
    def is_listed(self) -> bool:
        """Whether the shapes are few enough to list."""
        return self.n <= longest_list(self.kind, self.lattice)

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
        if super().version_of(fields) > 1:
            return super().version_of(fields)
        picked = [tuple(map(tuple, cells)) for cells in fields["picked"]]
        forms = {_least_orientation(shape, fields["kind"]) for shape in picked}
        return 2 if len(forms) < len(picked) else 1


@lru_cache(limits.PIECES)  # every edit writes the scene
def _least_orientation(shape: Shape, kind: str) -> Shape:
    return min(SQUARE.orientations(shape, kind))


def _read_filter(lattice: Lattice, value: Any) -> Filter:
    fields = Fields(of_type(dict, "an object")(value))
    only = Filter(**read_options(Filter, fields))
    fields.close()
    only.require(lattice)
    return only


def _read_picked(lattice: Lattice, value: Any) -> tuple[Shape, ...]:
    if len(read_list(value)) > limits.PIECES:
        raise InputError(f"must hold at most {limits.PIECES:,} shapes")
    shapes = tuple(normalize(cells, grid=lattice.name) for cells in value)
    for index, shape in enumerate(shapes):
        if len(shape) > limits.PIECE_CELLS or not is_polyomino(shape, grid=lattice.name):
            raise InputError(
                f"entry {index} must be a {polyform(lattice)} of 1 to {limits.PIECE_CELLS} cells"
            )
    if len(set(shapes)) < len(shapes):
        raise InputError("holds a shape twice")
    return shapes


def _pairs(shape: Shape) -> list[list[int]]:
    return [list(cell) for cell in shape]
