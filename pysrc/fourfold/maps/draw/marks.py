"""The marks on a map, in SVG. They look as they do in the page."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from fourfold.formats.svg import FONT, INK, PAPER, Frame, as_text, ink_on
from fourfold.maps.draw.labels import LINE, PIN_HEIGHT, Caption, Label

WITNESS, INFERRED = "#e0115f", "#0b57d0"
HATCH = "M-2 2l4-4M0 8l8-8M6 10l4-4"
SMALL = 60  # A witness of fewer pixels is circled, or it would be lost among the rest.
PIN = 23  # pixels, from the tip to the top


def rimmed(path: str, color: str, width: float, more: str = "") -> str:
    """A line with a pale rim, which shows on any color."""
    return (
        f'<g fill="none" stroke-linecap="round"><path d="{path}" stroke="{PAPER}" '
        f'stroke-opacity=".75" stroke-width="{width + min(1.6, 2 * width):.2f}"/>'
        f'<path d="{path}" stroke="{color}" stroke-width="{width:.2f}"{more}/></g>'
    )


def patterned(name: str, strokes: str, path: str) -> str:
    """An area covered with copies of a tile of 8 by 8 pixels."""
    return (
        f'<pattern id="{name}" width="8" height="8" patternUnits="userSpaceOnUse">'
        f"{rimmed(as_text(strokes), INK, 1)}</pattern>"
        f'<path d="{path}" fill="url(#{name})" fill-rule="evenodd"/>'
    )


def inferred(path: str, place: str, weight: float) -> str:
    """A dashed link between two regions, with a ring where it crosses their gap or overlap."""
    link = rimmed(path, INFERRED, 1.3 * weight, ' stroke-dasharray="4 4"')
    ring = (
        f'r="{3.5 * weight:.2f}" fill="{PAPER}" stroke="{INFERRED}" stroke-width="{2 * weight:.2f}"'
    )
    return f'<g class="inferred">{link}<circle transform="translate({place})" {ring}/></g>'


def clash(path: str, place: str) -> str:
    """A line between two neighbors of one color, with a cross on it."""
    return (
        f'<g class="clash"><path d="{path}" stroke="{WITNESS}" stroke-width="3"/>'
        f'<g transform="translate({place})"><circle r="10" fill="{WITNESS}"/>'
        f'<path d="M-4-4l8 8M-4 4l8-8" stroke="{PAPER}" stroke-width="2"/></g></g>'
    )


def witness(path: str, frame: Frame, corners: NDArray[np.float64]) -> str:
    """The outlines of the regions that are the reason."""
    low, high = corners.min(axis=0), corners.max(axis=0)
    size = float(np.hypot(*(high - low) * frame.scale))
    if size < SMALL:
        r = round(size / 2 + 18)
        path += f"M{frame.at((low + high) / 2)}m-{r} 0a{r} {r} 0 0 0 {2 * r} 0"
        path += f"a{r} {r} 0 0 0 -{2 * r} 0"
    return f'<g class="witness">{rimmed(path, WITNESS, 2 if size < SMALL else 3)}</g>'


def pin(place: str, fill: str, height: float = PIN) -> str:
    """A pin with its tip at a place."""
    return (
        f'<g class="pin" transform="translate({place}) scale({height / PIN:.2f})">'
        f'<path d="M0 0L-6.5-9.3A8 8 0 1 1 6.5-9.3Z" fill="white" stroke="{INK}" '
        f'stroke-width="1.5"/><circle cy="-14" r="4.5" fill="{fill}"/></g>'
    )


def dots(frame: Frame, spots: NDArray[np.float64]) -> str:
    """The sites that lie in the picture, smaller the more they are."""
    xy = (spots - frame.origin) * frame.scale
    xy = xy[((xy > -0.01) & (xy < (frame.width + 0.01, frame.height + 0.01))).all(axis=1)]
    radius = min(3.5, max(0.4, 0.055 * (frame.width * frame.height / max(1, len(xy))) ** 0.5))
    rim = f' stroke="{PAPER}" stroke-opacity=".6" stroke-width="2" paint-order="stroke"'
    circles = (f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}"/>' for x, y in xy.tolist())
    return f'<g class="sites" fill="{INK}"{rim * (radius > 1)}>{"".join(circles)}</g>'


def captions(placed: Sequence[Caption], frame: Frame) -> Iterator[str]:
    """The title, the legend with its swatches, and the credit."""
    for text, x, y, size, kind, swatch in placed:
        place, size = frame.at(np.array([x, y])), size * frame.scale[0]
        if swatch:
            yield (
                f'<rect class="{kind}" transform="translate({place}) scale({size:.2f})" x="-1.6" '
                f'y="-.9" width="1.1" height="1.1" fill="{swatch}" stroke="{INK}" '
                'stroke-width=".06"/>'
            )
        style = {"title": ' font-weight="bold"', "credit": ' fill-opacity=".7"'}.get(kind, "")
        yield (
            f'<text class="{kind}" transform="translate({place})" font-family="{FONT}" '
            f'font-size="{size:.1f}" fill="{INK}"{style}>{as_text(text)}</text>'
        )


def labels(
    placed: Sequence[Label], frame: Frame, pins: Mapping[int, str], grounds: Sequence[str]
) -> Iterator[str]:
    """Labels with their leaders, and with pins of these fills.

    `grounds` are the regions' fills, if nothing is drawn over them. Other text needs a pale rim.
    """
    for label in placed:
        if label.leader:
            spot, end = frame.place(np.array([label.spot, label.leader]))
            yield rimmed(f"M{spot} {end}", INK, 0.6)
            yield f'<circle transform="translate({spot})" r="1.5" fill="{INK}"/>'
    for label in placed:
        size = label.size * frame.scale[0]
        top = label.y + label.size * (PIN_HEIGHT * label.pinned - LINE * len(label.lines)) / 2
        place = frame.at(np.array([label.x, top]))
        if label.pinned:
            yield pin(place, pins[label.region], PIN_HEIGHT * size)
        lines = ""
        for row, line in enumerate(label.lines):
            # A space keeps the name whole for a search. It is centered too, so the line moves over.
            space = " " * (row + 1 < len(label.lines) and not line.endswith("-"))
            x, y = 0.14 * size * len(space), size * (LINE * (row + 0.5) + 0.35)
            lines += f'<tspan x="{x:.1f}" y="{y:.1f}">{as_text(line)}{space}</tspan>'
        ink = ink_on(grounds[label.region]) if grounds and not label.leader else None
        rim = f' stroke="{PAPER}" stroke-opacity=".85" stroke-width="{size / 4:.1f}"'
        rim = "" if ink else f'{rim} paint-order="stroke"'
        yield (
            f'<text transform="translate({place})" font-family="{FONT}" font-size="{size:.1f}" '
            f'text-anchor="middle" fill="{ink or INK}"{rim}>{lines}</text>'
        )
