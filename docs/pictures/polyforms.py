"""The pictures of the pages on polyominoes."""

from fourfold import generate_polyominoes
from fourfold.polyforms.catalog import encodings
from fourfold.polyforms.draw import Card, sheet
from fourfold.polyforms.lattice import HALF_TURN, SQUARE, Cell
from fourfold.polyforms.names import name_of
from fourfold.polyforms.symmetries import OF_SQUARES

CORNER = ((0, 0), (0, 1), (1, 0))


def drawn(picture: str, name: str) -> Card:
    """The card for some rows of text, in which `#` is a cell and `*` a marked one."""
    rows = picture.split()

    def cells(marks: str) -> list[Cell]:
        return [(x, y) for y, row in enumerate(rows) for x, one in enumerate(row) if one in marks]

    return Card(cells("#*"), name, marked=cells("*"))


def growing() -> str:
    rim = sorted({near for cell in CORNER for near in SQUARE.neighbors(cell)} - set(CORNER))
    grown = [(SQUARE.normalized([*CORNER, cell]), cell) for cell in rim]
    cards = [
        Card([*CORNER, cell], name_of(shape, "free") or "", marked=[cell]) for shape, cell in grown
    ]
    return sheet(cards, "The seven ways to add a cell to the bent tromino", len(cards))


def codes() -> str:
    ways = zip(SQUARE.orientations(CORNER), encodings(CORNER, "free"), strict=True)
    cards = [Card(shape, str(code)) for shape, (_, code) in ways]
    return sheet(cards, "The four orientations of the bent tromino, over their codes", 4)


def holes() -> str:
    cards = [drawn("### #.# ##.", "A hole"), drawn("### #.. ###", "No hole")]
    return sheet(cards, "Two heptominoes, one with a hole", 2)


def classes() -> str:
    cards = [
        Card(next(s for n in range(4, 9) for s in generate_polyominoes(n, symmetry=name)), name)
        for name in OF_SQUARES
    ]
    return sheet(cards, "A shape of each symmetry class", 4)


def frontier() -> str:
    cards = [
        drawn("#* #. #* .. .*", "6 cells so far"),
        drawn("##... #.... ##*.. ..*.. .#***", "5 more"),
    ]
    return sheet(cards, "A half-built shape with its frontier marked, and a way to finish it", 2)


def burnside() -> str:
    cards = [
        Card(shape, marked=shape if SQUARE.moved(shape, HALF_TURN) == shape else ())
        for shape in generate_polyominoes(4, "fixed")
    ]
    return sheet(cards, "The 19 fixed tetrominoes, with the 7 that a half turn keeps", 7)


def seeds() -> str:
    cards = [
        drawn(".*. ### #.#", "On the axis"),
        drawn("##. .*. .##", "At the center"),
        drawn("#***. .*.*. .***#", "Around a hole"),
    ]
    return sheet(cards, "Three symmetric shapes, with their seeds marked", 3)


PICTURES = {
    f"polyomino-{draw.__name__}": draw
    for draw in (growing, codes, holes, classes, frontier, burnside, seeds)
}
