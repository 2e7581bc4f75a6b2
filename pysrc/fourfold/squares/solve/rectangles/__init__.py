"""The largest empty rectangle. `docs/algorithms/rectangles.md` explains the method."""

from fourfold.squares.solve.rectangles.bounding import search_rectangle

__all__ = ["search_rectangle"]
