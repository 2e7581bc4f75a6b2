"""Pages to print: many tilings on a sheet, and challenges as cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil, sqrt

from fourfold.core import limits
from fourfold.formats.palettes import piece_fills
from fourfold.formats.svg import FONT, INK, as_text, document
from fourfold.tiling.challenge import DIFFICULTIES, Challenge
from fourfold.tiling.draw import tiling_fills
from fourfold.tiling.painting import LEGIBLE, STRIPES, Drawing, Painter, in_rows, spare_drawing
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling

PAGE = 696  # pixels, of which A4 and Letter both hold a little more
CARD, PADDING, GAP, LINE = 340, 16, 16, 18
SPARE_CELLS = {"triangle": 15, "cube": 17}  # and otherwise 12
PRINTED = (
    "svg { break-inside: avoid; vertical-align: top } section + section { break-before: page }"
)


def sheet_room(puzzle: Puzzle) -> int:
    """How many tilings one sheet holds."""
    return min(limits.SHEET_TILINGS, limits.SHEET_CELLS // max(1, len(puzzle.board)))


def tilings_svg(puzzle: Puzzle, tilings: Sequence[Tiling], caption: str, first: int = 1) -> str:
    """Tilings in rows, each under its number. A placement is drawn once, and then only used."""
    painter = Painter(puzzle).fitted(400, 300, LEGIBLE)
    numbers: dict[tuple[Placement, str], int] = {}
    drawings = []
    for index, tiling in enumerate(tilings, first):
        filled = zip(tiling, tiling_fills(puzzle, tiling), strict=True)
        uses = "".join(f'<use href="#p{numbers.setdefault(one, len(numbers))}"/>' for one in filled)
        drawings.append(_headed(f"{index:,}", painter.framed(['<use href="#board"/>', uses])))
    shared = [
        f'<g id="p{number}">{_piece(painter, one, fill, one in puzzle.givens)}</g>'
        for (one, fill), number in numbers.items()
    ]
    defs = ["<defs>", STRIPES, f'<g id="board">{painter.board()}</g>', *shared, "</defs>"]
    room = max(PAGE, sqrt(sum((one.width + GAP) * (one.height + GAP) for one in drawings)))
    svg, width, height = in_rows(drawings, room, GAP * (3 if puzzle.lattice.axes == 3 else 1))
    return document(width, height, caption, [*defs, svg], [caption])


def cards_svg(challenges: Sequence[Challenge]) -> str:
    """Cards to cut apart, two abreast. Each has its givens, and the pieces that are left."""
    return _page(_cards(challenges), "Challenges")


def solutions_svg(challenges: Sequence[Challenge]) -> str:
    """The solutions of those cards, under the same numbers."""
    return _page(_solutions(challenges), "Solutions")


def cards_html(challenges: Sequence[Challenge]) -> str:
    """The cards for a printer, which cuts none in two. The solutions start on a new page."""
    sections = [
        "".join(_page([one], caption) for one in drawings).replace("</svg>\n", "</svg>")
        for caption, drawings in (
            ("A card", _cards(challenges)),
            ("A solution", _solutions(challenges)),
        )
    ]
    style = f"@page {{ margin: 8mm }} body {{ margin: 0 }} {PRINTED}"
    head = '<!doctype html>\n<meta charset="utf-8">\n<title>Challenges</title>\n'
    head += f"<style>{style}</style>"
    return "\n".join([head, *(f"<section>{section}</section>" for section in sections), ""])


def _page(drawings: Iterable[Drawing], caption: str) -> str:
    svg, width, height = in_rows(drawings, PAGE, GAP)
    return document(ceil(width), ceil(height), caption, [STRIPES, svg])


def _cards(challenges: Sequence[Challenge]) -> list[Drawing]:
    faces = [_face(number, one) for number, one in enumerate(challenges, 1)]
    height = max((face.height for face in faces), default=0) + 2 * PADDING
    edge = f'<rect width="{CARD}" height="{height:g}" rx="10" fill="#fff" stroke="#9a9ca5"/>'
    return [Drawing(edge + face.at(PADDING, PADDING), CARD, height) for face in faces]


def _face(number: int, challenge: Challenge) -> Drawing:
    puzzle, room = challenge.puzzle, CARD - 2 * PADDING
    fills, used = piece_fills(len(puzzle.pieces)), Counter(piece for piece, _ in puzzle.givens)
    painter = Painter(puzzle).fitted(room, 200, 30)
    givens = [_piece(painter, given, fills[given.piece]) for given in puzzle.givens]
    board = painter.framed([painter.board(), *givens])
    spares = []
    for k, piece in enumerate(puzzle.pieces):
        if (left := None if piece.most is None else piece.most - used[k]) != 0:
            copies = " × any" if left is None else f" × {left:,}" * (left > 1)
            spare = spare_drawing(puzzle, piece, fills[k], SPARE_CELLS.get(puzzle.lattice.name, 12))
            spares.append(_headed(piece.name + copies, spare))
    is_choice = any(piece.least != piece.most for piece in puzzle.pieces)
    task = f"Choose {challenge.left:,} of these." if is_choice else "Place these."
    task = "Layers run from the bottom up. " * (puzzle.lattice.axes == 3) + task
    rule = {
        "free": "",
        "one-sided": " No flipping." * (puzzle.lattice.axes == 2),
        "fixed": " No turning.",
    }
    tray = _headed(task + rule[puzzle.moves], in_rows(spares, room, GAP - 4))
    rank = list(DIFFICULTIES).index(challenge.difficulty) + 1
    rating = f"{DIFFICULTIES[challenge.difficulty]} {'●' * rank}{'○' * (len(DIFFICULTIES) - rank)}"
    below = 28 + board.height + 12
    parts = [
        _text(f"Challenge {number}", 'y="14" font-size="17" font-weight="bold"'),
        _text(rating, f'x="{room}" y="14" font-size="13" text-anchor="end"'),
        board.at((room - board.width) / 2, 28),
        tray.at(0, below),
    ]
    return Drawing("\n".join(parts), room, below + tray.height)


def _solutions(challenges: Sequence[Challenge]) -> list[Drawing]:
    drawings = []
    for number, one in enumerate(challenges, 1):
        painter, fills = (
            Painter(one.puzzle).fitted(CARD, 200, 19),
            piece_fills(len(one.puzzle.pieces)),
        )
        pieces = [_piece(painter, p, fills[p.piece], p in one.puzzle.givens) for p in one.solution]
        drawn = _headed(f"Solution {number}", painter.framed([painter.board(), *pieces]))
        drawings.append(drawn._replace(width=max(drawn.width, CARD)))
    return drawings


def _piece(painter: Painter, placement: Placement, fill: str, is_given: bool = False) -> str:
    pieces, cells = painter.puzzle.pieces, placement.cells
    name = pieces[placement.piece].name
    names = painter.names(cells, name) if len(pieces) > 1 else []
    return "".join([painter.piece(cells, fill, name, is_given), *names])


def _headed(words: str, drawing: Drawing) -> Drawing:
    svg = _text(words, 'y="12" font-size="12"') + drawing.at(0, LINE)
    return Drawing(svg, max(drawing.width, 6.5 * len(words)), LINE + drawing.height)


def _text(words: str, style: str) -> str:
    return f'<text {style} font-family="{FONT}" fill="{INK}">{as_text(words)}</text>'
