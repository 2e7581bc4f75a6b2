"""What the Empty square tab and the page tell each other. All of it lies on the plane."""

from typing import TypedDict

from fourfold.core.wire import Floats, Ints
from fourfold.formats.pointfields import PointsUpdate
from fourfold.squares.question import Bounds


class SquareUpdate(PointsUpdate, total=False):
    """The window, and the answer."""

    bounds: Bounds
    up: bool
    exact: bool  # the square can be dragged, and its room shaded
    too_large: bool  # the answer would hold too much of the globe
    found: Bounds
    rim: list[Floats]  # the rings of a circle, of which `found` is the box
    nearness: str  # how near the largest it is, if it is not exact
    instead: Bounds  # the largest square, when the one asked for does not fit
    marked: Ints  # the points that stop the answer, or that lie inside the dragged square
    room: Floats | None  # boxes over all that it can cover; left out while the last are still good


class Candidate(TypedDict):
    """A position that a search is trying, the point that rules it out, and the tries before it."""

    box: Bounds | None
    blocker: tuple[float, float] | None
    empty: bool
    trail: list[Bounds]


class SquareShown(TypedDict, total=False):
    """The step that the player is at, if it is open."""

    step: Candidate
    sentence: str
