"""Where the step player is paused. Any scene may have this, as its field "player"."""

from typing import Any, NamedTuple

from fourfold.scene.fields import Fields, of_type, one_of
from fourfold.search import whole_number

LAST_STEP = 2**53 - 1  # that the page can count to

PLAYED = {
    "square": {"flush": "Flush positions", "lattice": "Every position"},
    "map": {
        "index": "Index order",
        "most-neighbors": "Most neighbors first",
        "left-to-right": "Left to right",
        "dsatur": "DSATUR: fewest colors left",
        "kempe": "Kempe chains",
    },
    "polyominoes": {
        "grow": "Grow one of each",
        "grow-fixed": "Grow every fixed shape",
        "redelmeier": "Redelmeier's method",
    },
    "tiling": {"fewest": "Fewest candidates", "first-cell": "First empty cell"},
}
"""For each type of scene, the methods that can be played, with their titles."""


class Bookmark(NamedTuple):
    """A method, and how many of its steps have been taken."""

    method: str
    step: int = 0


def read_bookmark(scene_type: str, value: Any) -> Bookmark:
    """The bookmark of a document. Its step may lie past the end of the run."""
    fields = Fields(of_type(dict, "an object")(value))
    method = fields.required("method", one_of(PLAYED[scene_type]))
    step = fields.optional("step", lambda step: whole_number(step, "the step", 0, LAST_STEP), 0)
    fields.close()
    return Bookmark(method, step)
