"""Pictures of answers, as SVG."""

import re
from collections.abc import Iterable, Sequence
from html import escape

import numpy as np
from numpy.typing import NDArray

from fourfold.formats.palettes import BLANK_FILL, fills
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle
from fourfold.maps.coloring import BLANK
from fourfold.maps.regions import Map, Outlines, borders_of

INK, PAPER, ACCENT = "#262a36", "#fffefb", "#d9542b"
SIZE, MARGIN = 800, 10
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Frame:
    """Fits some bounds into a picture. Viewers keep few digits, so we do the scaling."""

    def __init__(self, bounds: Iterable[float]) -> None:
        x0, y0, x1, y1 = bounds
        self.origin = np.array([x0, y0])
        self.scale = SIZE / (max(x1 - x0, y1 - y0) or 1)
        self.width, self.height = (x1 - x0) * self.scale, (y1 - y0) * self.scale

    def place(self, xy: NDArray[np.float64]) -> list[str]:
        """Points in the picture's units, each as `x y`."""
        return [f"{x:g} {y:g}" for x, y in np.round((xy - self.origin) * self.scale, 2).tolist()]

    def ring(self, xy: NDArray[np.float64]) -> str:
        """Path data for a closed ring."""
        return "M" + " ".join(self.place(xy)) + "Z" if len(xy) else ""

    def box(self, bounds: Iterable[float]) -> str:
        """Path data for a rectangle."""
        x0, y0, x1, y1 = bounds
        return self.ring(np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]))


def title(text: str) -> str:
    """A title element in which the text stays text."""
    return f"<title>{escape(NOT_XML.sub(' ', text))}</title>"


def document(width: float, height: float, caption: str, parts: Iterable[str]) -> str:
    """A whole SVG file around its parts."""
    width, height = round(width) + 2 * MARGIN, round(height) + 2 * MARGIN
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-MARGIN} {-MARGIN} {width} {height}" role="img" stroke-linejoin="round">'
    )
    return "\n".join([opening, title(caption), *parts, "</svg>\n"])


def square_svg(points: Points, window: Rectangle, found: Rectangle | None, caption: str) -> str:
    """The points in their window, and the empty rectangle if there is one."""
    bounds = [float(bound) for bound in window.bounds]
    frame = Frame(bounds)
    parts = [f'<path d="{frame.box(bounds)}" fill="{PAPER}" stroke="{INK}"/>']
    if found:
        path = frame.box(map(float, found.bounds))
        parts.append(f'<path d="{path}" fill="{ACCENT}" fill-opacity=".3" stroke="{ACCENT}"/>')
    shown = points.xy[((points.xy >= bounds[:2]) & (points.xy <= bounds[2:])).all(axis=1)]
    dots = "".join(f"M{place}h0" for place in dict.fromkeys(frame.place(shown)))
    dot = min(7, max(0.8, 170 / (len(shown) + 1) ** 0.5))
    parts.append(
        f'<path d="{dots}" stroke="{INK}" stroke-width="{dot:.1f}" stroke-linecap="round"/>'
    )
    return document(frame.width, frame.height, caption, parts)


def map_svg(
    regions: Map, outlines: Outlines, colors: Sequence[int], palette: str, caption: str
) -> str:
    """A map, with one path for each region, and lines between the nodes of a bare graph."""
    frame = Frame(outlines.bounds())
    paints = fills(max(colors, default=0) + 1, palette)
    line = min(1, 20 / (len(colors) + 1) ** 0.5)
    parts = [f'<g stroke="{INK}" stroke-width="{line:.2f}" fill-rule="evenodd">']
    if regions.outlines is None:
        nodes = frame.place(outlines.centers())
        links = "".join(f"M{nodes[i]} {nodes[j]}" for i, j in borders_of(regions.neighbors))
        parts.append(f'<path d="{links}" fill="none" stroke-opacity=".5"/>')
    for region, (rings, color) in enumerate(zip(outlines, colors, strict=True)):
        fill = BLANK_FILL if color == BLANK else paints[color]
        path, name = "".join(map(frame.ring, rings)), title(regions.label(region))
        parts.append(f'<path d="{path}" fill="{fill}">{name}</path>')
    return document(frame.width, frame.height, caption, [*parts, "</g>"])
