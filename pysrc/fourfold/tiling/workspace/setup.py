"""The edits that set a puzzle up: its board, its pieces and its rules."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from operator import add
from typing import Any

from fourfold.core import Search, choose, limits, whole_number
from fourfold.core.options import checked_options, write_options
from fourfold.core.wire import Changes
from fourfold.core.words import at
from fourfold.core.workspace import Workspace, edit, existing, only, typed
from fourfold.formats.text import decode
from fourfold.polyforms.grids import lattice_named
from fourfold.polyforms.lattice import Cell, Lattice
from fourfold.polyforms.shapes import as_cells
from fourfold.tiling.boards import box, rectangle
from fourfold.tiling.files import read_puzzle
from fourfold.tiling.presets import PRESETS, calendar, read_date
from fourfold.tiling.puzzle import (
    Piece,
    Placement,
    Puzzle,
    Tiling,
    carried_over,
    make_piece,
    make_puzzle,
    require_ready,
)
from fourfold.tiling.scene import TilingScene
from fourfold.tiling.sets import named_pieces, piece_set
from fourfold.tiling.workspace.findings import Findings
from fourfold.tiling.workspace.picture import TilingUpdate, placed_picture, puzzle_picture

STARTERS = {"hex": "tetrahexes", "triangle": "hexiamonds", "cube": "soma"}


def starter(lattice: Lattice) -> Puzzle:
    """The puzzle that a grid begins with."""
    return replace(
        PRESETS[STARTERS.get(lattice.name, "pentominoes-6x10")](date.min), lattice=lattice
    )


def share_cells(one: Lattice, other: Lattice) -> bool:
    """Whether a board of one grid is a board of the other, as with squares and the king's."""
    return one.polygon is other.polygon


class TilingSetup(Workspace[TilingScene, TilingUpdate]):
    """A puzzle that can be changed."""

    current: TilingScene
    findings = Findings(Puzzle((), ()))

    def load(self, scene: TilingScene) -> TilingUpdate:
        rules = scene.position.keeping(scene.puzzle.givens)
        if (rules, scene.most) != (self.findings.puzzle, self.findings.most):
            self.findings = Findings(rules, scene.most)
        locked = [cells[0] for _, cells in rules.givens]
        return {**self._show(scene), "puzzle": puzzle_picture(rules), "locked": locked}

    def scene(self) -> TilingScene:
        return self.current

    def open(self, files: Mapping[str, bytes]) -> TilingUpdate:
        name, data = only(files)
        with at(name):
            puzzle = read_puzzle(decode(data, name), like=self.current.puzzle)
            if not puzzle.board:
                require_ready(puzzle)
        return self.load(TilingScene.posing(puzzle))

    @edit
    def preset(self, name: str, day: str) -> TilingUpdate:
        puzzle = choose(PRESETS, name, "the puzzle")(read_date(day))
        return self.load(TilingScene(puzzle, by_hand=name == "calendar"))  # not to spoil the day

    @edit
    def small_example(self) -> TilingUpdate:
        return self.load(TilingScene(make_puzzle(rectangle(4, 5), piece_set("L,N,V,Z")[0])))

    @edit
    def date(self, day: str) -> TilingUpdate:
        return self._change(board=calendar(read_date(day)).board)

    @edit
    def grid(self, name: str) -> TilingUpdate:
        """Begin with another grid's own puzzle. Between squares and the king's, keep this one."""
        puzzle, lattice = self.current.puzzle, lattice_named(name)
        if not share_cells(puzzle.lattice, lattice):
            return {**self.load(TilingScene(starter(lattice))), "resized": True}
        joined = [piece for piece in puzzle.pieces if len(lattice.islands(piece.shape)) == 1]
        notes = ["Pieces that were joined only by corners are gone."] * (joined != [*puzzle.pieces])
        return {**self._change(lattice=lattice, pieces=joined), "resized": True, "notes": notes}

    @edit
    def resize(self, rows: str | int, columns: str | int, layers: str | int = 1) -> TilingUpdate:
        sides = zip((rows, columns, layers), ("rows", "columns", "layers"))
        high, wide, deep = (
            whole_number(typed(side), f"the number of {name}", 1, limits.BOARD_SIDE)
            for side, name in sides
        )
        board = box(high, wide, deep, self.current.puzzle.lattice)
        return {**self._change(board=board), "resized": True}

    @edit
    def paint(self, cells: list[Cell], on: bool, color: str = "") -> TilingUpdate:
        """Cells painted past the left or the top slide the whole board, by `shift`."""
        puzzle = self.current.puzzle
        stroke = set(as_cells(cells, puzzle.lattice))
        board = {*puzzle.board} | stroke if on else {*puzzle.board} - stroke
        colors = {**puzzle.colors, **dict.fromkeys(stroke if color else (), color[:1])}
        added = [puzzle.lattice.units[0], *(stroke if on else ())]
        shift = tuple(-min(values) for values in zip(*added))

        def slid(cells: Iterable[Cell]) -> tuple[Cell, ...]:
            return tuple(tuple(map(add, cell, shift)) for cell in cells)

        def carried(placed: Tiling) -> Tiling:
            return tuple(Placement(piece, slid(cells)) for piece, cells in placed)

        locked, placed = puzzle.keeping(carried(puzzle.givens)), carried(self.current.placed)
        self.current = replace(self.current, puzzle=locked, placed=placed)
        colors = dict(zip(slid(colors), colors.values()))
        return {**self._change(board=slid(board), colors=colors), "shift": shift}

    @edit
    def set(self, changes: Changes) -> Search[TilingUpdate]:
        """A change of aim begins the tilings again, which still keep what they kept."""
        update = self._change(**checked_options(Puzzle, changes))
        if not (options := checked_options(TilingScene, changes)):
            return update
        scene = replace(self.current, **options, number=1, counting=False)
        if scene.by_hand:
            return self.load(scene)
        first = None
        if scene.givens != scene.puzzle.givens and not (scene.most or self.findings.most):
            first = yield from self.findings.page(1, scene.givens, scene.distinct)
        return self.load(scene.showing(first) if first else replace(scene, placed=(), givens=()))

    @edit
    def pieces(self, names: str) -> TilingUpdate:
        """A set has no colors, so the board loses its own."""
        if not names:
            return self._change(pieces=[])
        pieces, moves = piece_set(names, self.current.puzzle.lattice)
        return self._change(pieces=pieces, moves=moves, colors={})

    @edit
    def draw(self, cells: list[Cell], colors: str = "") -> TilingUpdate:
        pieces, lattice = self.current.puzzle.pieces, self.current.puzzle.lattice
        drawn = make_piece("new", cells, lattice=lattice, colors=colors[: len(cells)])
        kind, taken = "one-sided" if lattice.axes == 3 else "free", (one.name for one in pieces)
        (named,) = named_pieces([drawn.shape], kind, taken, lattice)
        return self._change(pieces=[*pieces, replace(drawn, name=named.name)])

    @edit
    def rename(self, piece: int, name: str) -> TilingUpdate:
        puzzle, pieces = self.current.puzzle, list(self.current.puzzle.pieces)
        old = pieces[existing(piece, pieces, "piece")]
        name = make_piece(name.strip(), old.shape, lattice=puzzle.lattice).name
        pieces[piece] = replace(old, name=name)
        renamed = _remade(puzzle, pieces=pieces).keeping(puzzle.givens)
        return self.load(replace(self.current, puzzle=renamed))

    @edit
    def remove(self, piece: int) -> TilingUpdate:
        pieces = self.current.puzzle.pieces
        return self._change(pieces=[*pieces[:piece], *pieces[piece + 1 :]])

    @edit
    def copies(
        self, least: str | None = None, most: str | None = None, piece: int | None = None
    ) -> TilingUpdate:
        """Set a count of one piece, or of all. An empty `most` is no limit.

        Each piece keeps its other count, unless that would be passed.
        """

        def recounted(old: Piece) -> Piece:
            low, high = old.least, old.most
            if least is not None:
                low = whole_number(typed(least or "0"), "the least count", 0, limits.BOARD_CELLS)
                high = None if high is None else max(low, high)
            if most is not None:
                high = whole_number(typed(most), "the greatest count") if most else None
                low = low if high is None else min(low, high)
            return replace(old, least=low, most=high)

        pieces = enumerate(self.current.puzzle.pieces)
        return self._change(pieces=[recounted(p) if piece in (None, i) else p for i, p in pieces])

    def _show(self, scene: TilingScene) -> TilingUpdate:
        self.current = scene
        return {"placed": placed_picture(scene.puzzle, scene.placed)}

    def _change(self, **changes: Any) -> TilingUpdate:
        """Change the puzzle. Pieces that were locked or placed by hand stay wherever they may."""
        old = self.current
        puzzle = _remade(old.puzzle, **changes)
        if puzzle == old.puzzle.keeping(()):
            return {}
        locked = carried_over(old.puzzle.givens, old.puzzle, puzzle)
        kept = carried_over(old.placed if old.by_hand else (), old.puzzle, puzzle)
        scene = TilingScene(puzzle.keeping(locked), kept, old.by_hand)
        return self.load(replace(scene, most=old.most, distinct=old.distinct))


def _remade(puzzle: Puzzle, **changes: Any) -> Puzzle:
    """The puzzle with these changes, checked, and with no givens."""
    parts = {name: getattr(puzzle, name) for name in ("board", "pieces", "lattice", "colors")}
    return make_puzzle(**parts | write_options(puzzle) | changes)
