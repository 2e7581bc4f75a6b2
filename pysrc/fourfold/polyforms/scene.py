"""The scene of the Polyominoes tab."""

from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from fourfold.core import InputError, limits
from fourfold.core.fields import Document, Fields, of_type, read_flag, read_list
from fourfold.core.scene import Scene
from fourfold.polyforms.census import census_degree
from fourfold.polyforms.filters import NO_FILTER, Filter
from fourfold.polyforms.shapes import Shape, is_polyomino, kind_named, normalize


@dataclass(frozen=True)
class PolyominoScene(Scene):
    """A list of shapes, or past the longest list a count of them.

    `selected` lies as the user has turned it. The `picked` shapes are on their
    way to a puzzle, and may come from lists of any degree and kind.
    With `count_only`, the answer is the number even where there is a list.
    """

    n: int
    kind: str = "free"
    selected: Shape | None = None
    filter: Filter = NO_FILTER
    picked: tuple[Shape, ...] = ()
    count_only: bool = False

    type = "polyominoes"
    newer = ("count_only",)
    played: ClassVar = {
        "grow": "Grow one of each",
        "grow-fixed": "Grow every fixed shape",
        "redelmeier": "Redelmeier's method",
    }

    @classmethod
    def read(cls, fields: Fields) -> "PolyominoScene":
        """The scene of a document."""
        kind = fields.optional("kind", lambda value: kind_named(value, "the value"), "free")
        only = fields.optional("filter", _read_filter, NO_FILTER)
        n = fields.required("n", lambda value: census_degree(value, kind, only))
        selected = fields.optional("selected", normalize, None)
        if selected is not None and not is_polyomino(selected, n):
            raise InputError(f'field "selected": must be a polyomino of {n} cells')
        picked = fields.optional("picked", _read_picked, cls.picked)
        return cls(n, kind, selected, only, picked, fields.optional("count_only", read_flag, False))

    def write(self) -> Document:
        """The scene's fields."""
        return {
            "n": self.n,
            "kind": self.kind,
            "selected": self.selected and _pairs(self.selected),
            "filter": {name: to for name, to in asdict(self.filter).items() if to is not None},
            "picked": [_pairs(shape) for shape in self.picked],
            **({"count_only": True} if self.count_only else {}),
        }


def _read_filter(value: Any) -> Filter:
    fields = Fields(of_type(dict, "an object")(value))
    given = {name: fields.optional(name, lambda to: to, None) for name in asdict(NO_FILTER)}
    fields.close()
    return Filter(**given)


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
