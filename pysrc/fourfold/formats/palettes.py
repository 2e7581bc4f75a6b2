"""The colors of maps, in the page and in pictures."""

import re
from collections.abc import Sequence
from colorsys import hls_to_rgb
from itertools import chain, islice

from fourfold.core import InputError, limits
from fourfold.core.errors import quoted

DEFAULT_PALETTE = "fourfold"
PALETTES = {
    "fourfold": ("#f4d67e", "#ee9470", "#4a9c9b", "#3f4f87", "#c9a6dd", "#8c3b4e", "#b9dcae"),
    "atlas": ("#fdf3c4", "#bfdca8", "#eba9a6", "#9c93c6", "#f5c48a", "#9cc9dc", "#c9b9a4"),
    "vivid": ("#ffe14d", "#5ec2f2", "#dd5a1e", "#1d4e9e", "#17a078", "#d284b8", "#6b4226"),
    "gray": ("#d2d2d2", "#a3a3a3", "#747474", "#474747", "#bbbbbb", "#8b8b8b", "#5d5d5d"),
}
"""In each, the first four differ in lightness, so they survive gray scale and color blindness."""

NAMES = {
    "fourfold": ("yellow", "orange", "teal", "navy", "lilac", "maroon", "green"),
    "atlas": ("cream", "green", "pink", "purple", "peach", "blue", "tan"),
    "vivid": ("yellow", "sky blue", "orange", "navy", "green", "pink", "brown"),
    "gray": ("light gray", "mid gray", "dark gray", "charcoal", "silver", "ash", "slate"),
}
"""Files and programs number colors from 0. The page, where keys count from 1, says these."""

BLANK_FILL = "#e9e6df"
GOLDEN_TURN = 0.381966


HEX_CODE = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})")
KEYWORDS = """
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet
    brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan
    darkblue darkcyan darkgoldenrod darkgray darkgreen darkkhaki darkmagenta darkolivegreen
    darkorange darkorchid darkred darksalmon darkseagreen darkslateblue darkslategray darkturquoise
    darkviolet deeppink deepskyblue dimgray dodgerblue firebrick floralwhite forestgreen fuchsia
    gainsboro ghostwhite gold goldenrod gray green greenyellow honeydew hotpink indianred indigo
    ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
    lightgoldenrodyellow lightgray lightgreen lightpink lightsalmon lightseagreen lightskyblue
    lightslategray lightsteelblue lightyellow lime limegreen linen magenta maroon mediumaquamarine
    mediumblue mediumorchid mediumpurple mediumseagreen mediumslateblue mediumspringgreen
    mediumturquoise mediumvioletred midnightblue mintcream mistyrose moccasin navajowhite navy
    oldlace olive olivedrab orange orangered orchid palegoldenrod palegreen paleturquoise
    palevioletred papayawhip peachpuff peru pink plum powderblue purple rebeccapurple red rosybrown
    royalblue saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue slateblue
    slategray snow springgreen steelblue tan teal thistle tomato turquoise violet wheat white
    whitesmoke yellow yellowgreen
"""
"""The colors that SVG and the canvas know by name."""


def as_fill(word: str, bare: bool = True) -> str | None:
    """A color of SVG in one spelling, or None. A `bare` hex code may lack its #."""
    word = word.strip().lower().replace("grey", "gray")
    if (code := HEX_CODE.fullmatch(word)) and (bare or word[0] == "#"):
        return "#" + "".join(digit * (6 // len(code[1])) for digit in code[1])
    return word if word in KEYWORDS.split() else None


def read_fills(value: object) -> str | None:
    """A user's own colors, as a list or as text. The result has commas between them.

    >>> read_fills("#E41 377eb8, Light Grey")
    '#ee4411,#377eb8,lightgray'
    """
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else value
    if not isinstance(text, str):
        raise InputError(f"must be a list of colors, not {quoted(value)}")
    text = re.sub(r"\b(light|dark) ", r"\1", text, flags=re.IGNORECASE)
    own: dict[str, None] = {}
    for word in re.findall(r"[^\s,;\[\]\"']+", text):
        if (fill := as_fill(word)) is None:
            raise InputError(f"{quoted(word)} is no color: give a hex code or a name, as in CSS")
        if fill in own:
            raise InputError(f"{quoted(word)} comes twice, so neighbors could look alike")
        if len(own) == limits.COLORS:
            raise InputError(f"there are more colors than the limit of {limits.COLORS:,}")
        own[fill] = None
    return ",".join(own) or None


def fills(count: int, palette: str = DEFAULT_PALETTE, own: Sequence[str] = ()) -> list[str]:
    """So many colors: the user's `own`, the palette's, and then hues spread round the wheel."""
    listed = PALETTES[palette]
    more = range(len(listed), count + 2 * len(own))
    usual = chain(listed, (_hue(index, 0.4 + 0.15 * (index % 3)) for index in more))
    rest = (fill for fill in islice(usual, len(own), None) if fill not in own)
    return list(islice(chain(own, rest), count))


def names(count: int, palette: str = DEFAULT_PALETTE, own: Sequence[str] = ()) -> list[str]:
    """What the page calls each of so many colors. The user's `own` go by their spelling.

    >>> names(9)[6:], names(2, own=["#123456"])
    (['green', 'extra color 1', 'extra color 2'], ['#123456', 'orange'])
    """
    known = {fill: name for fill, name in zip(PALETTES[palette], NAMES[palette]) if name not in own}
    extras = (f"extra color {number + 1}" for number in range(count))
    return [
        known.get(fill) or (fill if fill in own else next(extras))
        for fill in fills(count, palette, own)
    ]


PIECE_FILLS = (
    *("#f4d67e", "#ee9470", "#5fb0ae", "#7f8fcc", "#c9a6dd", "#b9dcae"),
    *("#d9707f", "#8fc6ea", "#e8b15a", "#79a86d", "#f3b9c4", "#b39a84"),
)


def piece_fills(count: int) -> list[str]:
    """Colors for the pieces of a puzzle, all light enough to carry a dark letter."""
    more = range(len(PIECE_FILLS), count)
    return [*PIECE_FILLS[:count], *(_hue(index, 0.62 + 0.09 * (index % 3)) for index in more)]


def _hue(index: int, lightness: float) -> str:
    rgb = hls_to_rgb(index * GOLDEN_TURN % 1, lightness, 0.5)
    return "#" + bytes(round(255 * part) for part in rgb).hex()
