"""What every SVG picture is made of."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape

import numpy as np
from numpy.typing import NDArray

from fourfold.formats.lettering import wrapped

INK, PAPER, ACCENT = "#262a36", "#fffefb", "#d9542b"
SIZE, MARGIN = 800, 10
FONT = "Helvetica, Arial, sans-serif"
NARROWEST_WORDS = 400
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Frame:
    """Fits some bounds into a picture. Viewers keep few digits, so we do the scaling."""

    def __init__(self, bounds: Iterable[float], y_up: bool = False, side: float = SIZE) -> None:
        x0, y0, x1, y1 = bounds
        scale = side / (max(x1 - x0, y1 - y0) or 1)
        self.origin = np.array([x0, y1 if y_up else y0])
        self.scale = np.array([scale, -scale if y_up else scale])
        self.width, self.height = (x1 - x0) * scale, (y1 - y0) * scale

    def place(self, xy: NDArray[np.float64]) -> list[str]:
        """Points in the picture's units, each as `x y`."""
        return [f"{x:g} {y:g}" for x, y in np.round((xy - self.origin) * self.scale, 2).tolist()]

    def at(self, spot: NDArray[np.float64]) -> str:
        """One point in the picture's units."""
        return self.place(spot[None])[0]

    def ring(self, xy: NDArray[np.float64]) -> str:
        """Path data for a closed ring."""
        return "M" + " ".join(self.place(xy)) + "Z" if len(xy) else ""


def as_text(text: str) -> str:
    """A user's text, made safe to stand between tags."""
    return escape(NOT_XML.sub(" ", text))


def title(text: str) -> str:
    """A title element."""
    return f"<title>{as_text(text)}</title>"


def identifiers(kind: str, names: Iterable[str]) -> list[str]:
    """An ID for each name, which XML and CSS allow and no other has.

    >>> identifiers("region", ["São Tomé", "7", "Sao Tome", "東京"])
    ['region-Sao_Tome', 'region-7', 'region-Sao_Tome-2', 'region-3']
    """
    uses, found = Counter[str](), []
    for index, name in enumerate(names):
        letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
        stem = "_".join(re.findall("[A-Za-z0-9]+", "".join(letters)))[:60] or str(index)
        uses[stem] += 1
        found.append(f"{kind}-{stem}" + f"-{uses[stem]}" * (uses[stem] > 1))
    return found


def ink_on(fill: str) -> str | None:
    """Ink or paper, whichever shows better on a hex code. None for any other fill.

    >>> ink_on("#f4d67e") == INK, ink_on("#3f4f87") == PAPER
    (True, True)
    """
    if not fill.startswith("#"):
        return None
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(fill[1:]))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.22 else PAPER


def label(text: str, place: str, size: float = 17) -> str:
    """Text centered on a place, with a pale rim that shows on any color."""
    return (
        f'<text transform="translate({place})" y="{0.35 * size:g}" font-family="sans-serif" '
        f'font-size="{size:g}" text-anchor="middle" fill="{INK}" stroke="{PAPER}" '
        f'stroke-width="{size / 4:g}" paint-order="stroke">{as_text(text)}</text>'
    )


def document(
    width: float, height: float, caption: str, parts: Iterable[str], words: Sequence[str] = ()
) -> str:
    """A whole SVG file around its parts. `words` stand above them: an answer, and any notes."""
    width = max(width, NARROWEST_WORDS) if words else width
    lines, above = _set(words, width)
    width, height = round(width) + 2 * MARGIN, round(height) + above + 2 * MARGIN
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-MARGIN} {-MARGIN - above} {width} {height}" role="img" '
        'stroke-linejoin="round">'
    )
    return "\n".join([opening, title(caption), *parts, *lines, "</svg>\n"])


def _set(words: Sequence[str], width: float) -> tuple[list[str], int]:
    """Paragraphs as text that ends above y = 0, the first in larger type; and their height."""
    sized = [(14 if index else 20, paragraph) for index, paragraph in enumerate(words)]
    rows = [(size, line) for size, text in sized for line in wrapped(text, 0.97 * width / size)]
    lines: list[str] = []
    height = 2 * MARGIN if rows else 0
    for size, line in reversed(rows):
        style = f'font-family="{FONT}" font-size="{size}" fill="{INK}"'
        lines.insert(0, f'<text y="{-height}" {style}>{as_text(line)}</text>')
        height += size + 7
    return lines, height


ALARM, CALM = "#c4200f", "#4a9c9b"

FADED = ' fill-opacity=".25" stroke-opacity=".4"'

HATCHING = (
    '<pattern id="hatch" width="7" height="7" patternUnits="userSpaceOnUse" '
    f'patternTransform="rotate(45)"><path d="M3 0v7" stroke="{ALARM}" stroke-width="2"/></pattern>'
)


def bold(path: str, width: float) -> str:
    """A red line with a pale rim, which shows on any color."""
    return "".join(
        f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{thickness:.1f}" '
        'stroke-linecap="round"/>'
        for color, thickness in ((PAPER, 1.9 * width), (ALARM, width))
    )
