"""Shapes as SVG: one sheet of cards, for exports, checks and notebooks alike."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from fourfold.core import InputError, Progress, Search, finish, limits
from fourfold.formats.palettes import fills
from fourfold.formats.svg import ACCENT, ALARM, CALM, INK, PAPER, as_text, document, title
from fourfold.polyforms.catalog import Catalog, describe_count
from fourfold.polyforms.figures import bounds, faces_of
from fourfold.polyforms.grids import CUBE
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice
from fourfold.polyforms.paths import faces, outline, solid
from fourfold.polyforms.scene import PolyominoScene

FEW = 120  # cards, which have large cells and an outline
LARGE, SMALL = 20, 12
WIDEST = 15  # cells: a wider shape is shrunk
LINE, LETTER = 16, 7  # the room for type
FAULTY, MISSING = "#ee9470", "#fdf3d3"
TICK = (
    f'{title("Picked")}<circle r="5" fill="{INK}"/>'
    f'<polyline points="-2.3,0 -.5,1.8 2.3,-1.8" fill="none" stroke="{PAPER}" stroke-width="1"/>'
)


class Card(NamedTuple):
    """Some cells over their name, with whatever marks them out."""

    cells: Sequence[Cell]
    name: str = ""
    fault: str = ""
    marked: Sequence[Cell] = ()  # those of the cells that are to stand out
    selected: bool = False
    picked: bool = False


def catalog_sheet(catalog: Catalog, scene: PolyominoScene) -> Search[str]:
    """A whole list under its count. The selected shape lies as the user has turned it."""
    count, names = len(catalog), iter(catalog.names())
    most = limits.SHEET_SOLIDS if catalog.lattice is CUBE else limits.SHEET_SHAPES
    if count > most:
        raise InputError(
            f"a sheet holds at most {most:,} shapes, and this list has {count:,}: "
            "filter it, or export it as text"
        )
    turned = {catalog.find(scene.selected): scene.selected} if scene.selected else {}
    picked, cards = {catalog.find(shape) for shape in scene.picked}, []
    for k, shape in enumerate(catalog):
        name = next(names, "")
        cards.append(Card(turned.get(k, shape), name, selected=k in turned, picked=k in picked))
        if k % FEW == 0:
            yield Progress("Listing the shapes", k / count)
    caption = describe_count(count, *scene.question)
    return (yield from _search_sheet(cards, caption, [caption], fills(4), catalog.lattice))


def sheet(cards: Sequence[Card], caption: str, columns: int = 0, lattice: Lattice = SQUARE) -> str:
    """The first few cards, in rows."""
    more = [f"The first {FEW} of {len(cards):,} shapes."] if len(cards) > FEW else []
    return finish(_search_sheet(cards[:FEW], caption, more, [CALM], lattice, columns))


def _search_sheet(
    cards: Sequence[Card],
    caption: str,
    words: list[str],
    palette: Sequence[str],
    lattice: Lattice,
    columns: int = 0,
) -> Search[str]:
    """Each card has a slot of the same size, with its shape centered above its words."""
    side, shapes, boxes = LARGE if len(cards) <= FEW else SMALL, [], []
    for card in cards:
        shapes.append(lattice.normalized(card.cells))
        boxes.append(_box(shapes[-1] or lattice.units, lattice))
        if len(shapes) % FEW == 0:
            yield Progress("Measuring the shapes", len(shapes) / len(cards))
    across, down = (side * min(WIDEST, max((box[k] for box in boxes), default=0)) for k in (2, 3))
    longest = max((len(text) for card in cards for text in (card.name, card.fault)), default=0)
    lines = max((bool(card.name) + bool(card.fault) for card in cards), default=0)
    width, height = ceil(max(across, LETTER * longest)) + side, ceil(down) + LINE * lines + side
    columns = columns or max(1, min(len(cards), ceil(sqrt(1.4 * len(cards) * height / width))))
    parts = []
    for k, (card, shape, (x0, y0, w, h)) in enumerate(zip(cards, shapes, boxes, strict=True)):
        size = side if max(w, h) <= WIDEST else min(side, across / w, down / h)
        row, column = divmod(k, columns)
        left, top, fill = column * width, row * height, palette[(column + 2 * row) % len(palette)]
        x, y = left + (width - w * size) / 2, top + (side + down - h * size) / 2
        paths = _shape(card, shape, size, fill, lattice)
        parts.append(f'<g transform="translate({x - x0 * size:g} {y - y0 * size:g})">{paths}</g>')
        written = [(text, ink) for text, ink in ((card.name, INK), (card.fault, ALARM)) if text]
        for line, (text, ink) in enumerate(written, 1):
            place = f'x="{left + width / 2:g}" y="{y + h * size + line * LINE:g}"'
            parts.append(f'<text {place} fill="{ink}" stroke="none">{as_text(text)}</text>')
        if card.selected:
            place = f'x="{left + 1}" y="{top + 1}" width="{width - 2}" height="{height - 2}" rx="6"'
            paint = f'fill="none" stroke="{ACCENT}" stroke-width="1.5"'
            parts.append(f"<rect {place} {paint}>{title('Selected')}</rect>")
        if card.picked:
            parts.append(f'<g transform="translate({left + width - 8} {top + 8})">{TICK}</g>')
        if k % FEW == 0:
            yield Progress("Drawing the sheet", k / len(cards))
    width, height = columns * width, ceil(len(cards) / columns) * height
    paper = f'<rect width="{width}" height="{height}" fill="{PAPER}"/>'
    font = 'font-family="sans-serif" font-size="12" text-anchor="middle"'
    group = f'<g stroke="{INK}" stroke-width=".6" {font}>'
    return document(width, height, caption, [paper, group, *parts, "</g>"], words)


def _box(cells: Iterable[Cell], lattice: Lattice) -> tuple[float, float, float, float]:
    """The left, top, width and height of some cells on paper."""
    lefts, tops, rights, bottoms = zip(*(_bounds(cell, lattice) for cell in cells))
    return min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops)


@lru_cache(1024)
def _bounds(cell: Cell, lattice: Lattice) -> tuple[float, float, float, float]:
    return bounds(face.corners for face in faces_of([cell], lattice))


def _shape(card: Card, shape: Sequence[Cell], side: float, fill: str, lattice: Lattice) -> str:
    fill = {"": fill, "missing": MISSING}.get(card.fault, FAULTY)
    marked = [to for cell, to in zip(sorted(card.cells), shape) if cell in card.marked]
    if lattice is CUBE:
        return solid(dict.fromkeys(shape, fill) | dict.fromkeys(marked, ACCENT), side)
    paths = f'<path d="{faces(shape, side, lattice)}" fill="{fill}"/>'
    if marked:
        paths += f'<path d="{faces(marked, side, lattice)}" fill="{ACCENT}"/>'
    if side == LARGE:
        edges = outline(shape, side, lattice)
        paths += f'<path d="{edges}" stroke-width="1.6" stroke-linecap="round"/>'
    return paths
