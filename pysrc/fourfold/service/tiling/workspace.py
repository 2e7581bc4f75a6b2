"""The Tiling tab's edits."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from fourfold.formats.puzzle import read_puzzle, write_tiling
from fourfold.formats.text import at, decode
from fourfold.formats.tilingsvg import tiling_svg
from fourfold.polyominoes.shapes import Cell, as_cells
from fourfold.polyominoes.tiling.position import Position
from fourfold.polyominoes.tiling.presets import (
    PRESETS,
    named_pieces,
    piece_set,
    read_date,
    rectangle,
)
from fourfold.polyominoes.tiling.puzzle import (
    Piece,
    Placement,
    Puzzle,
    Tiling,
    make_piece,
    make_puzzle,
    require_ready,
)
from fourfold.scene.tiling import TilingScene
from fourfold.search import Search, Solved, choose
from fourfold.service.tiling.findings import Findings
from fourfold.service.tiling.verdict import judge, placed_picture, puzzle_picture
from fourfold.service.workspace import Update, Workspace, existing, only, typed


class TilingWorkspace(Workspace[TilingScene]):
    """A puzzle that can be set up, solved, counted and played."""

    current: TilingScene
    findings = Findings(Puzzle((), ()))

    def load(self, scene: TilingScene) -> Update:
        self.current = scene
        if scene.puzzle != self.findings.puzzle:
            self.findings = Findings(scene.puzzle)
        return {**puzzle_picture(scene.puzzle), **placed_picture(scene.puzzle, scene.placed)}

    def scene(self) -> TilingScene:
        return self.current

    def open(self, files: Mapping[str, bytes]) -> Update:
        name, data = only(files)
        with at(name):
            puzzle = read_puzzle(decode(data))
            if not puzzle.pieces:  # a bare board, for the pieces at hand
                puzzle = replace(self.current.puzzle, board=puzzle.board)
            if not puzzle.board:
                require_ready(puzzle)
        return self.load(TilingScene(puzzle))

    def answer(self) -> Search[Update]:
        return judge(self.current, self.findings)

    def export(self, ending: str) -> Update:
        puzzle, placed = self.current.puzzle, self._on_board()
        is_text = ending == ".txt"
        text = write_tiling(puzzle, placed) if is_text else tiling_svg(puzzle, placed, "A tiling")
        return {"name": f"tiling{ending}", "text": text}

    # Setting up

    def on_preset(self, name: str, day: str) -> Update:
        puzzle = choose(PRESETS, name, "the puzzle")(read_date(day))
        return self.load(TilingScene(puzzle, by_hand=self.current.by_hand and name == "calendar"))

    def on_resize(self, rows: str, columns: str) -> Update:
        return self._change(board=rectangle(typed(rows), typed(columns)))

    def on_paint(self, cells: list[list[int]], on: bool) -> Update:
        """Cells painted past the left or the top slide the whole board, by `shift`."""
        board, stroke = set(self.current.puzzle.board), set(as_cells(cells))
        board = board | stroke if on else board - stroke
        dx, dy = (-min([0, *(cell[axis] for cell in board)]) for axis in (0, 1))

        def slid(cells: Iterable[Cell]) -> tuple[Cell, ...]:
            return tuple((x + dx, y + dy) for x, y in cells)

        placed = tuple(Placement(piece, slid(cells)) for piece, cells in self.current.placed)
        self.current = replace(self.current, placed=placed)
        return {**self._change(board=slid(board)), "shift": [dx, dy]}

    def on_rules(self, **rules: Any) -> Update:
        return self._change(**rules)

    def on_pieces(self, names: str) -> Update:
        pieces, moves = piece_set(names) if names else ([], self.current.puzzle.moves)
        return self._change(pieces=pieces, moves=moves)

    def on_draw(self, cells: list[list[int]]) -> Update:
        pieces, shape = self.current.puzzle.pieces, make_piece("new", cells).shape
        drawn = named_pieces([shape], "free", taken=(piece.name for piece in pieces))
        return self._change(pieces=[*pieces, *drawn])

    def on_remove(self, piece: int) -> Update:
        pieces = self.current.puzzle.pieces
        return self._change(pieces=[*pieces[:piece], *pieces[piece + 1 :]])

    def on_copies(self, least: str, most: str, piece: int | None = None) -> Update:
        """Set the counts of one piece, or of all. An empty `most` is no limit."""

        def recounted(old: Piece) -> Piece:
            return make_piece(old.name, old.shape, typed(least or "0"), typed(most or None))

        pieces = enumerate(self.current.puzzle.pieces)
        return self._change(pieces=[recounted(p) if piece in (None, i) else p for i, p in pieces])

    # Solving

    def on_page(self, by: int) -> Search[Update]:
        require_ready(self.current.puzzle)
        number = 1 if self.current.by_hand else max(1, self.current.number + by)
        tiling = yield from self.findings.page(number)
        if tiling is None:
            return {"notes": ["There is no other tiling."] if number > 1 else []}
        return self._show(TilingScene(self.current.puzzle, tiling, number=number))

    def on_count(self) -> Update:
        require_ready(self.current.puzzle)
        self.current = replace(self.current, placed=self._on_board(), counting=True)
        return {}

    # Playing

    def on_clear(self) -> Update:
        return self._play(())

    def on_place(self, piece: int, cells: list[list[int]], lifted: list[int] | None) -> Update:
        """Put a piece down, once the one on the cell `lifted` is up. Off the board, it stays up."""
        puzzle, before = self.current.puzzle, self._on_board()
        kept = tuple(one for one in before if tuple(lifted or ()) not in one.cells)
        existing(piece, puzzle.pieces, "piece")
        placement = Placement(piece, tuple(sorted(as_cells(cells))))
        if set(puzzle.board).isdisjoint(placement.cells):
            return self._play(kept) if lifted else {}
        if placement in before:
            return {}
        if fault := Position(puzzle, kept).add(placement):
            return {"notes": [fault]}
        return self._play((*kept, placement))

    def on_hint(self) -> Search[Update]:
        """Place one piece that leads to a tiling. If none does, take the latest back."""
        placed = self.current.placed
        outcome = yield from self.findings.completion(placed)
        if isinstance(outcome, Solved):
            missing = sorted(set(outcome.answer) - set(placed), key=lambda one: one.cells)
            if not missing:
                return {}
            placed, note = (*placed, missing[0]), f"{self._name(missing[0])} goes there."
        elif placed:
            placed, note = (
                placed[:-1],
                f"No piece helps from there, so {self._name(placed[-1])} is back.",
            )
        else:
            return {}
        return {**self._play(placed), "notes": [note]}

    def on_finish(self) -> Search[Update]:
        outcome = yield from self.findings.completion(self.current.placed)
        return self._play(outcome.answer) if isinstance(outcome, Solved) else {}

    def _on_board(self) -> Tiling:
        """The pieces that the user sees on the board."""
        scene = self.current
        return scene.placed if scene.placed or scene.by_hand else self.findings.shown

    def _name(self, placement: Placement) -> str:
        return self.current.puzzle.pieces[placement.piece].name

    def _play(self, placed: Tiling) -> Update:
        return self._show(TilingScene(self.current.puzzle, placed, by_hand=True))

    def _show(self, scene: TilingScene) -> Update:
        self.current = scene
        return placed_picture(scene.puzzle, scene.placed)

    def _change(self, **changes: Any) -> Update:
        """Change the puzzle. Pieces that were placed by hand stay wherever they still may."""
        old = self.current
        puzzle = make_puzzle(**{**vars(old.puzzle), **changes})
        if puzzle == old.puzzle:
            return {}
        numbers = {(piece.name, piece.shape): index for index, piece in enumerate(puzzle.pieces)}
        position, kept = Position(puzzle), []
        for piece, cells in old.placed if old.by_hand else ():
            index = numbers.get((old.puzzle.pieces[piece].name, old.puzzle.pieces[piece].shape))
            if index is not None and not position.add(Placement(index, cells)):
                kept.append(Placement(index, cells))
        return self.load(TilingScene(puzzle, tuple(kept), old.by_hand))
