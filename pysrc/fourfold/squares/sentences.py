"""Answers about empty space, in words."""

from dataclasses import replace

from fourfold.geometry.numbers import Exact, spelled
from fourfold.geometry.rectangle import Rectangle


def size_of(found: Rectangle) -> str:
    """A rectangle's width by its height."""
    return f"{spelled(found.width)} × {spelled(found.height)} {found.unit}".rstrip()


def place_of(found: Rectangle) -> str:
    """A rectangle's low corner."""
    return f"({spelled(found.x)}, {spelled(found.y)})"


def fits(found: Rectangle) -> str:
    """That a given size fits, and where.

    >>> fits(Rectangle(1, 2, 80, 80))
    'An 80 × 80 square fits at (1, 2).'
    """
    leading = f"{int(found.width):,}".partition(",")[0]
    article = "An" if leading.startswith("8") or leading in ("11", "18") else "A"
    noun = "square" if found.width == found.height else "rectangle"
    return f"{article} {size_of(found)} {noun} fits at {place_of(found)}."


def largest(found: Rectangle, noun: str = "square") -> str:
    """The largest square or rectangle, and where it is."""
    return f"The largest empty {noun} is {size_of(found)}, at {place_of(found)}."


def no_room(width: Exact, height: Exact | None, too_large: bool, best: Rectangle) -> str:
    """Why a size does not fit, and what does."""
    noun = "square" if height in (None, width) else "rectangle"
    shape = f"{size_of(replace(best, width=width, height=height or width))} {noun}"
    cause = f"no {shape} fits in the window" if too_large else f"every {shape} holds a point"
    return f"Empty {noun} not found: {cause}. {largest(best)}"
