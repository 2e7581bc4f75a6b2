"""Searches to be watched: a lesson for each tab, a player that steps through it, and a race."""

from fourfold.search.lazy import LazyTable
from fourfold.teaching.lesson import Lesson

LESSONS: LazyTable[type[Lesson]] = LazyTable(
    {
        "square": "teaching.square:SquareLesson",
        "map": "teaching.map:MapLesson",
        "polyominoes": "teaching.polyominoes:PolyominoLesson",
        "tiling": "teaching.tiling:TilingLesson",
    }
)

__all__ = ["LESSONS", "Lesson"]
