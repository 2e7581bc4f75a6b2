"""The scene of the Polyominoes tab."""

from dataclasses import dataclass
from typing import ClassVar

from fourfold.polyominoes.listing import listed_degree
from fourfold.polyominoes.shapes import MOTIONS, Shape, is_polyomino, normalize
from fourfold.scene.fields import Document, Fields, one_of
from fourfold.search import InputError


@dataclass(frozen=True)
class PolyominoScene:
    """A list of shapes, and the one that is selected, as the user has turned it."""

    n: int
    kind: str = "free"
    selected: Shape | None = None
    type: ClassVar[str] = "polyominoes"

    @classmethod
    def read(cls, fields: Fields) -> "PolyominoScene":
        """The scene of a document."""
        kind = fields.optional("kind", one_of(MOTIONS), "free")
        n = fields.required("n", lambda value: listed_degree(value, kind))
        selected = fields.optional("selected", normalize, None)
        if selected is not None and not is_polyomino(selected, n):
            raise InputError(f'field "selected": must be a polyomino of {n} cells')
        return cls(n, kind, selected)

    def write(self) -> Document:
        """The scene's fields."""
        selected = self.selected and [list(cell) for cell in self.selected]
        return {"n": self.n, "kind": self.kind, "selected": selected}
