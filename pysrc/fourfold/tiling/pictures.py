"""Boards and shapes as rows of text, on every grid.

Hexagons stand in every other column. Triangles point down and up by turns, beginning at the top
left, unless they are drawn as arrows. The layers of cubes stand side by side or under each other.

     # #       ^v^       ### | #..
    # # #      v^v       #.. | ...
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from math import gcd
from typing import Any, NamedTuple

from fourfold.core import InputError, limits
from fourfold.core.errors import quoted
from fourfold.polyforms.grids import CUBE, HEX, TRIANGLE
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice
from fourfold.polyforms.pictures import slot_of
from fourfold.polyforms.shapes import as_cells
from fourfold.tiling.boards import is_board_name, named_board
from fourfold.tiling.puzzle import PLAIN

CELL_MARKS, EMPTY_MARKS = "#Xx█■", "._-·"
ARROWS = dict.fromkeys("v▼▽", 0) | dict.fromkeys("^▲△", 1)  # by a triangle's third number
SEPARATOR = re.compile("[\t,;]")
DECLARED = re.compile(r"\Asep=.\n")  # as Excel may begin a CSV
BAR = re.compile(r" ?\| ?")


class Row(NamedTuple):
    """A row of one layer, and the line that it is on."""

    line: int
    y: int
    z: int
    text: str


class Mark(NamedTuple):
    row: Row
    column: int
    text: str

    def refusal(self, expected: str) -> InputError:
        place = f"line {self.row.line}, column {self.column + 1}"
        return InputError(f"{place}: expected {expected}, not {quoted(self.text)}")


def read_picture(picture: Any, lattice: Lattice = SQUARE, letter: object = "#") -> list[Cell]:
    """The cells of some rows of text, of a list, or of a name such as `6x10`.

    Marks may stand apart, with spaces, tabs or commas between them. A piece may use its `letter`.

    >>> read_picture("# #\\n. #") == read_picture("#,#\\n,#") == read_picture(["##", " #"])
    True
    >>> read_picture([" #", "# #"], HEX), read_picture("^v", TRIANGLE)
    ([(1, 0), (0, 1), (1, 1)], [(0, 0, 1), (1, 0, 0)])
    """
    return list(read_marks(picture, lattice, lambda mark: mark in CELL_MARKS or mark == letter))


def read_colors(picture: Any, lattice: Lattice) -> dict[Cell, str]:
    """The color of each cell: any character of a picture but a dot, or the last item of a cell."""
    if not _is_listed(picture):
        return read_marks(picture, lattice, None, blanks=".")
    require_few_cells(picture)
    colors: dict[Cell, str] = {}
    for cell in picture:
        place, color = (
            (cell[:-1], cell[-1]) if cell and isinstance(cell[-1], str) else (cell, PLAIN)
        )
        if len(color) != 1 or color.isspace() or color == ".":
            raise InputError(f"a color must be one character, and no dot: {quoted(cell)}")
        if colors.setdefault(as_cells([place], lattice)[0], color) != color:
            raise InputError(f"the cell {quoted(place)} has two colors")
    return colors


def read_marks(
    picture: Any,
    lattice: Lattice,
    is_allowed: Callable[[str], bool] | None,
    blanks: str = EMPTY_MARKS,
    is_word: Callable[[str], bool] = lambda _: False,
) -> dict[Cell, str]:
    """What stands on each cell: a character or, in a picture that has any, a word.

    Colors need no test of what is allowed.
    """
    if is_board_name(picture):
        return dict.fromkeys(named_board(picture, lattice), PLAIN)
    if _is_listed(picture):
        require_few_cells(picture)
        return dict.fromkeys(as_cells(picture, lattice), PLAIN)
    rows = _rows(_lines(picture), lattice)
    words = [word for row in rows for word in row.text.split(None, limits.BOARD_SIDE)]
    is_worded = all(len(word) == 1 or is_word(word) for word in words) and any(map(is_word, words))
    if is_worded and lattice is not HEX:
        width = max(map(len, words))
        rows = [_evenly_spaced(row, width) for row in rows]
    token = r"\S+" if is_worded else r"\S"
    inked, marks = re.compile(rf"(?=[^\s{re.escape(blanks)}]){token}"), []
    for row in rows:
        for found in inked.finditer(row.text):
            marks.append(Mark(row, found.start(), found[0]))
            require_few_cells(marks)
    inks = {mark.text for mark in marks}
    has_arrows = inks == {"v"} or not inks.isdisjoint(ARROWS.keys() - {"v"})
    arrows = ARROWS if lattice is TRIANGLE and is_allowed and has_arrows else {}
    for mark in marks:
        if is_allowed and not (is_allowed(mark.text) or mark.text in arrows):
            raise mark.refusal("# for a cell or . for none")
    cells = _cells(marks, rows, re.compile(token), lattice, arrows)
    return {cell: PLAIN if m.text in arrows else m.text for cell, m in zip(cells, marks)}


def require_few_cells(cells: object) -> None:
    """Refuse a list that no board could hold, before each of its cells is looked at."""
    if isinstance(cells, list | tuple) and len(cells) > limits.BOARD_CELLS:
        raise InputError(f"there are more cells than the limit of {limits.BOARD_CELLS:,}")


def _is_listed(picture: Any) -> bool:
    """Whether these are cells. Layers are lists too, but they begin with text."""
    if not isinstance(picture, list | tuple):
        return False
    return all(isinstance(one, list | tuple) and not _is_text(one) for one in picture)


def _is_text(rows: Any) -> bool:
    return isinstance(rows, list | tuple) and bool(rows) and all(isinstance(r, str) for r in rows)


def _lines(picture: Any) -> list[str]:
    if isinstance(picture, str):
        picture = DECLARED.sub("", picture.rstrip())
        _require_few_rows(picture.count("\n") + 1)
        return str(picture).split("\n")
    if _is_text(picture):
        _require_few_rows(len(picture))
        return list(picture)
    if isinstance(picture, list | tuple) and all(map(_is_text, picture)):
        if all(re.fullmatch(r" *-?\d+ *", text) for text in picture[0]):
            raise InputError(f"a cell must be whole numbers, with no quotes: {quoted(picture[0])}")
        _require_few_layers(len(picture))
        return [line for layer in picture for line in (*_lines(layer), "|")]
    raise InputError(f"must be rows of text, with # for a cell, not {quoted(picture)}")


def _require_few_rows(count: int) -> None:
    if count > limits.BOARD_SIDE:
        raise InputError(f"there are more rows than the limit of {limits.BOARD_SIDE:,}")


def _require_few_layers(count: int) -> None:
    if count > limits.BOX_SIDE:
        raise InputError(f"there are more layers than the limit of {limits.BOX_SIDE:,}")


def _rows(lines: list[str], lattice: Lattice) -> list[Row]:
    if lattice is not CUBE:
        if "|" in lines:
            raise InputError("only the grid cube has layers")
        return [Row(y + 1, y, 0, _unseparated(line)) for y, line in enumerate(lines)]
    rows = layered([(number, _unseparated(line)) for number, line in enumerate(lines, 1)])
    _require_few_layers(max((row.z + 1 for row in rows), default=0))
    return rows


def layered(lines: Iterable[tuple[int, str]]) -> list[Row]:
    """The rows of cubes. Layers are parted by blank lines, by bars, or by gaps in every row."""
    rows: list[Row] = []
    for is_blank, group in groupby(lines, key=lambda line: line[1].strip() in ("", "|")):
        if not is_blank:
            numbers, texts = zip(*group)
            parts, below = _side_by_side(texts), rows[-1].z + 1 if rows else 0
            for y, (number, row) in enumerate(zip(numbers, parts)):
                if len(row) != len(parts[0]):
                    raise InputError(f"line {number}: every row needs as many bars as the first")
                rows += [Row(number, y, below + z, text) for z, text in enumerate(row)]
    return rows


def _side_by_side(texts: Sequence[str]) -> list[list[str]]:
    if not any("|" in text for text in texts):
        runs = [text.split(None, limits.BOX_SIDE) for text in texts]
        widths = {len(run) for row in runs for run in row}
        if (
            len(widths) == 1
            and min(widths) > 1
            and len({len(row) for row in runs}) == 1 < len(runs[0])
        ):
            return runs
    parts = [BAR.split(text, limits.BOX_SIDE) for text in texts]
    if len(parts[0]) > 1 and len({len(part.strip()) for row in parts for part in row}) == 1:
        return [[part.strip() for part in row] for row in parts]  # all drawn whole, however spaced
    return parts


def _unseparated(row: str) -> str:
    """A spreadsheet's row, with one character for each of its cells. Any other stays as it is."""
    row = row.rstrip().rstrip(",;")
    marks = [mark.strip(' "') or "." for mark in SEPARATOR.split(row, limits.BOARD_SIDE)]
    return "".join(marks) if len(marks) > 1 and max(map(len, marks)) == 1 else row


def _evenly_spaced(row: Row, width: int) -> Row:
    words = row.text.split(None, limits.BOARD_SIDE)
    return row._replace(text=" ".join(word.ljust(width) for word in words))


def _cells(
    marks: list[Mark],
    rows: list[Row],
    token: re.Pattern[str],
    lattice: Lattice,
    arrows: Mapping[str, int],
) -> list[Cell]:
    """The cell under each mark. Those of a slanted grid are slid until the least x is 0."""

    def spots() -> Iterable[tuple[int, int]]:  # dots too
        return ((found.start(), row.y) for row in rows for found in token.finditer(row.text))

    pitch = _pitch(column for column, _ in spots())
    places = [(mark.column // pitch, mark.row.y) for mark in marks]
    if lattice is CUBE:
        return [(x, y, mark.row.z) for (x, y), mark in zip(places, marks)]
    cells: list[Cell]
    if lattice is HEX and _is_staggered((column // pitch, y) for column, y in spots()):
        cells = [((x - y) // 2, y) for x, y in places]
    elif lattice is TRIANGLE:
        drawn = [
            (m, x - y - arrows[m.text]) for m, (x, y) in zip(marks, places) if m.text in arrows
        ]
        shift = drawn[0][1] % 2 if drawn else 0
        for mark, even in drawn:
            if even % 2 != shift:
                raise mark.refusal("a triangle that points the other way")
        cells = [((x - y - shift) // 2, y, (x - y - shift) % 2) for x, y in places]
    else:
        return list(places)
    left = min((cell[0] for cell in cells), default=0)
    return [(x - left, *rest) for x, *rest in cells]


def _is_staggered(places: Iterable[tuple[int, int]]) -> bool:
    """Whether all marks are on one color of a checkerboard. If not, a column is a hexagon's x."""
    colors = ((x - y) % 2 for x, y in places)
    first = next(colors, 0)
    return all(color == first for color in colors)


def _pitch(columns: Iterable[int]) -> int:
    """How many characters a column takes: more than one if spaces part all the marks."""
    first, pitch = next(columns := iter(columns), 0), 0
    for column in columns:
        if (pitch := gcd(pitch, column - first)) == 1:
            break
    return pitch or 1


def frame_of(slots: Iterable[tuple[int, int, int]], lattice: Lattice) -> tuple[range, range, range]:
    """The layers, rows and columns of a picture. The first place for a triangle points down."""
    layers, rows, columns = (range(min(values), max(values) + 1) for values in zip(*slots))
    lead = (columns[0] - rows[0]) % 2 if lattice is TRIANGLE else 0
    return layers, rows, range(columns[0] - lead, columns.stop)


def write_picture(marks: Mapping[Cell, str], lattice: Lattice = SQUARE) -> list[str]:
    """Rows of text with these marks, and dots for holes. Longer marks stand in spaced columns.

    >>> write_picture({(0, 0, 0): "a", (0, 1, 0): "a", (0, 1, 1): "b"}, CUBE)
    ['a | .', 'a | b']
    """
    slots = {slot_of(cell, lattice): mark for cell, mark in marks.items()}
    if not slots:
        return []
    layers, rows, columns = frame_of(slots, lattice)
    width = max(map(len, marks.values()))

    def written(z: int, y: int) -> str:
        if lattice is not HEX:
            texts = [slots.get((z, y, x), ".").ljust(width) for x in columns]
            return (" " if width > 1 else "").join(texts)
        half, first = width // 2 + 1, columns[0] + (columns[0] - y) % 2
        used = [x for x in columns if (z, y, x) in slots] or [first]
        texts = [slots.get((z, y, x), ".").ljust(2 * half) for x in range(used[0], used[-1] + 1, 2)]
        return " " * half * (used[0] - columns[0]) + "".join(texts)

    return [" | ".join(written(z, y) for z in layers).rstrip() for y in rows]
