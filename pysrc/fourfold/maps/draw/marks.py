"""The marks on a map, in SVG. They look as they do in the page."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from fourfold.formats.svg import FONT, INK, PAPER, Frame, as_text
from fourfold.maps.draw.labels import LINE, PIN_HEIGHT, Label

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


def labels(placed: Sequence[Label], frame: Frame, pins: Mapping[int, str]) -> Iterator[str]:
    """Labels with their leaders, and with pins of these fills."""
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
        lines = "".join(
            f'<tspan x="0" y="{size * (LINE * (row + 0.5) + 0.35):.1f}">{as_text(line)}</tspan>'
            for row, line in enumerate(label.lines)
        )
        yield (
            f'<text transform="translate({place})" font-family="{FONT}" font-size="{size:.1f}" '
            f'text-anchor="middle" fill="{INK}" stroke="{PAPER}" stroke-opacity=".85" '
            f'stroke-width="{size / 4:.1f}" paint-order="stroke">{lines}</text>'
        )
