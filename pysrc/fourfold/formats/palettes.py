"""The colors of maps, in the page and in pictures."""

from colorsys import hls_to_rgb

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


def fills(count: int, palette: str = DEFAULT_PALETTE) -> list[str]:
    """So many colors: the palette's, and past its end hues spread round the wheel."""
    listed = PALETTES[palette]
    more = range(len(listed), count)
    return [*listed[:count], *(_hue(index, 0.4 + 0.15 * (index % 3)) for index in more)]


def names(count: int, palette: str = DEFAULT_PALETTE) -> list[str]:
    """What the page calls each of so many colors.

    >>> names(9)[6:]
    ['green', 'extra color 1', 'extra color 2']
    """
    listed = NAMES[palette]
    return [*listed[:count], *(f"extra color {n + 1}" for n in range(count - len(listed)))]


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
