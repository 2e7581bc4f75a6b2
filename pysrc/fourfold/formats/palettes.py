"""The colors of maps, in the page and in pictures."""

from colorsys import hls_to_rgb

PALETTES = {
    "fourfold": ("#f4d67e", "#ee9470", "#4a9c9b", "#3f4f87", "#c9a6dd", "#8c3b4e", "#b9dcae"),
    "atlas": ("#fdf3c4", "#bfdca8", "#eba9a6", "#9c93c6", "#f5c48a", "#9cc9dc", "#c9b9a4"),
    "vivid": ("#ffe14d", "#5ec2f2", "#dd5a1e", "#1d4e9e", "#17a078", "#d284b8", "#6b4226"),
    "gray": ("#f7f7f7", "#c6c6c6", "#8f8f8f", "#555555", "#dfdfdf", "#aaaaaa", "#727272"),
}
"""In each, the first four differ in lightness, so they survive gray scale and color blindness."""

BLANK_FILL = "#e9e6df"
GOLDEN_TURN = 0.381966


def fills(count: int, palette: str = "fourfold") -> list[str]:
    """So many colors: the palette's, and past its end hues spread round the wheel."""
    listed = PALETTES[palette]
    more = range(len(listed), count)
    return [*listed[:count], *(_hue(index, 0.4 + 0.15 * (index % 3)) for index in more)]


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
