"""A sheet of shapes, each over a word for what is wrong with it."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

from fourfold.formats.svg import ALARM, CALM, INK, PAPER, document
from fourfold.polyforms.shapes import Cell, extent, slid
from fourfold.tiling.draw import squares

MOST_CARDS = 120
WIDTH, HEIGHT, ROOM, CELL = 124, 144, 90, 18
PAINTS = {
    "": f'fill="{CALM}" stroke="{PAPER}"',
    "missing": f'fill="#fdf3d3" stroke="{INK}" stroke-dasharray="3 2"',
}
FAULTY = f'fill="#ee9470" stroke="{INK}"'


class Card(NamedTuple):
    """Some cells, what they are called, and their fault if they have one."""

    cells: Sequence[Cell]
    name: str
    fault: str


def marked_sheet(cards: Sequence[Card], caption: str) -> str:
    """The first cards, in rows."""
    shown = cards[:MOST_CARDS]
    columns = min(len(shown), ceil(sqrt(1.4 * len(shown)))) or 1
    width, height = columns * WIDTH, ceil(len(shown) / columns) * HEIGHT
    parts = [f'<g font-family="sans-serif" font-size="13" text-anchor="middle" fill="{INK}">']
    for index, card in enumerate(shown):
        row, column = divmod(index, columns)
        place = f"translate({(column + 0.5) * WIDTH} {row * HEIGHT})"
        parts.append(f'<g transform="{place}">{_drawing(card)}{_words(card)}</g>')
    if len(cards) > len(shown):
        height += 30
        more = f"and {len(cards) - len(shown):,} more"
        parts.append(f'<text x="{width / 2}" y="{height - 10}">{more}</text>')
    paper = f'<rect width="{width}" height="{height}" fill="{PAPER}"/>'
    return document(width, height, caption, [paper, *parts, "</g>"])


def _drawing(card: Card) -> str:
    shape = slid(list(card.cells))
    across, down = extent(shape or ((0, 0),))
    side = min(CELL, ROOM / max(across, down))
    place = f"translate({-across * side / 2:g} {6 + ROOM - down * side:g})"
    paint = PAINTS.get(card.fault, FAULTY)
    return f'<path transform="{place}" d="{squares(shape, side)}" {paint}/>'


def _words(card: Card) -> str:
    name, fault = f'<text y="{ROOM + 25}">', f'<text y="{ROOM + 42}" fill="{ALARM}">'
    return f"{name}{card.name}</text>{fault}{card.fault}</text>"
