"""The Tiling tab's edits."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from typing import Any, ClassVar, TypedDict

from fourfold.core import Search, Solved, choose, finish, limits, whole_number
from fourfold.core.options import checked_options, write_options
from fourfold.core.wire import Changes, Export
from fourfold.core.words import at
from fourfold.core.workspace import Workspace, edit, existing, only, typed
from fourfold.formats.palettes import piece_fills
from fourfold.formats.text import decode
from fourfold.polyforms.lattice import Cell, Shape
from fourfold.polyforms.shapes import as_cells
from fourfold.tiling.boards import rectangle
from fourfold.tiling.draw import Marks, tiling_svg
from fourfold.tiling.files import read_puzzle
from fourfold.tiling.lesson import TilingStep
from fourfold.tiling.letters import write_tiling
from fourfold.tiling.presets import PRESETS, calendar, read_date
from fourfold.tiling.puzzle import (
    Obstacle,
    Piece,
    Placement,
    Position,
    Puzzle,
    Tiling,
    carried_over,
    make_piece,
    make_puzzle,
    require_ready,
)
from fourfold.tiling.scene import TilingScene, in_words
from fourfold.tiling.sets import named_pieces, piece_set
from fourfold.tiling.solve.racing import within_turns
from fourfold.tiling.workspace.findings import (
    Findings,
    TilingUpdate,
    judge,
    placed_picture,
    puzzle_picture,
)

TURNS_FOR_WORDS = 100  # An export does not wait for an answer that the page gave up on.
SETS = (
    "dominoes trominoes tetrominoes one-sided-tetrominoes "
    "pentominoes one-sided-pentominoes hexominoes"
)


class TilingShown(TypedDict, total=False):
    """While the player is open: its step, and what it says of it."""

    step: TilingStep
    sentence: str


class TilingWorkspace(Workspace[TilingScene, TilingUpdate]):
    """A puzzle that can be set up, solved, counted and played."""

    menus: ClassVar = {
        "presets": {name: preset.title for name, preset in PRESETS.items()},
        "sets": {name: name.replace("sided-", "sided ").capitalize() for name in SETS.split()},
        "formats": {".txt": "Text"},
    }
    step_picture = TilingStep
    current: TilingScene
    findings = Findings(Puzzle((), ()))

    def load(self, scene: TilingScene) -> TilingUpdate:
        if scene.puzzle != self.findings.puzzle:
            self.findings = Findings(scene.puzzle)
        return {**self._show(scene), "puzzle": puzzle_picture(scene.puzzle)}

    def scene(self) -> TilingScene:
        return self.current

    def open(self, files: Mapping[str, bytes]) -> TilingUpdate:
        name, data = only(files)
        with at(name):
            puzzle = read_puzzle(decode(data, name))
            if not puzzle.pieces:  # a bare board, for the pieces at hand
                puzzle = replace(self.current.puzzle, board=puzzle.board)
            if not puzzle.board:
                require_ready(puzzle)
        return self.load(TilingScene.posing(puzzle))

    def asked(self) -> str:
        return in_words(self.current)

    def answer(self) -> Search[TilingUpdate]:
        return judge(self.current, self.findings)

    def export(self, ending: str, shown: TilingShown) -> Search[Export]:
        puzzle, fills = self.current.puzzle, []
        if step := shown.get("step"):
            placed = tuple(
                Placement(p["piece"], tuple(as_cells(p["cells"]))) for p in step["placed"]
            )
            palette = piece_fills(len(puzzle.pieces))
            fills = [palette[piece] for piece, _ in placed]
            words, found = [shown.get("sentence", "")], step["obstacle"]
        else:
            answer = (yield from within_turns(self.answer(), TURNS_FOR_WORDS)) or TilingUpdate()
            placed, found = self._on_board(), answer.get("obstacle")
            words = [answer["sentence"], *answer.get("notes", ())] if answer else [""]
        if ending == ".txt":
            return {"name": "tiling.txt", "text": write_tiling(puzzle, placed)}
        obstacle = None
        if found:
            obstacle = Obstacle(found["kind"], tuple(as_cells(found["cells"])), found["pieces"])
        marks = Marks(words, obstacle, fills=fills)
        text = tiling_svg(puzzle, placed, " ".join(words) or "A tiling", marks)
        return {"name": f"tiling{ending}", "text": text}

    # Setting up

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
    def resize(self, rows: str | int, columns: str | int) -> TilingUpdate:
        return {**self._change(board=rectangle(typed(rows), typed(columns))), "resized": True}

    @edit
    def paint(self, cells: list[Cell], on: bool) -> TilingUpdate:
        """Cells painted past the left or the top slide the whole board, by `shift`."""
        board, stroke = set(self.current.puzzle.board), set(as_cells(cells))
        board = board | stroke if on else board - stroke
        dx, dy = (-min([0, *(cell[axis] for cell in board)]) for axis in (0, 1))

        def slid(cells: Iterable[Cell]) -> tuple[Cell, ...]:
            return tuple((x + dx, y + dy) for x, y in cells)

        placed = tuple(Placement(piece, slid(cells)) for piece, cells in self.current.placed)
        self.current = replace(self.current, placed=placed)
        return {**self._change(board=slid(board)), "shift": (dx, dy)}

    @edit
    def set(self, changes: Changes) -> TilingUpdate:
        return self._change(**checked_options(Puzzle, changes))

    @edit
    def pieces(self, names: str) -> TilingUpdate:
        pieces, moves = piece_set(names) if names else ([], self.current.puzzle.moves)
        return self._change(pieces=pieces, moves=moves)

    @edit
    def draw(self, cells: list[Cell]) -> TilingUpdate:
        pieces, shape = self.current.puzzle.pieces, make_piece("new", cells).shape
        drawn = named_pieces([shape], "free", taken=(piece.name for piece in pieces))
        return self._change(pieces=[*pieces, *drawn])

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

    # Solving

    @edit
    def page(self, by: int) -> Search[TilingUpdate]:
        """Show another tiling. From play, show those that keep the pieces, if any does."""
        scene, notes = self.current, []
        require_ready(scene.puzzle)
        givens, number = scene.question.givens, 1 if scene.by_hand else max(1, scene.number + by)
        if scene.by_hand and givens and not (yield from self.findings.completion(givens)):
            givens, notes = (), ["No tiling keeps your pieces, so these are the empty board's."]
        tiling = yield from self.findings.page(number, givens)
        if tiling is None:
            last = "There is no other tiling." if number == 2 else "This is the last tiling."
            return {"notes": [last] if number > 1 else []}
        shown = TilingScene(scene.puzzle, tiling, number=number, givens=givens)
        return {**self._show(shown), "notes": notes}

    @edit
    def count(self) -> TilingUpdate:
        require_ready(self.current.puzzle)
        self.current = replace(self.current, placed=self._on_board(), counting=True)
        return {}

    @edit
    def stop_counting(self) -> TilingUpdate:
        self.current = replace(self.current, counting=False)
        return {"notes": ["The count was cancelled."]}

    # Playing

    @edit
    def clear(self) -> TilingUpdate:
        return self._play(self.current.givens)

    @edit
    def place(self, piece: int, cells: list[Cell], lifted: Cell | None) -> TilingUpdate:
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

    @edit
    def hint(self) -> Search[TilingUpdate]:
        """Place one piece that leads to a tiling. If none does, take the latest back."""
        require_ready(self.current.puzzle)
        placed = self.current.placed
        outcome = yield from self.findings.completion(placed)
        if isinstance(outcome, Solved):
            missing = sorted(set(outcome.answer) - set(placed), key=lambda one: one.cells)
            if not missing:
                return {}
            placed, note = (*placed, missing[0]), f"{self._name(missing[0])} goes there."
        elif placed:
            note = f"No piece helps from there, so {self._name(placed[-1])} is back."
            placed = placed[:-1]
        else:
            return {}
        return {**self._play(placed), "notes": [note]}

    @edit
    def finish(self) -> Search[TilingUpdate]:
        require_ready(self.current.puzzle)
        outcome = yield from self.findings.completion(self.current.placed)
        return self._play(outcome.answer) if isinstance(outcome, Solved) else {}

    def _on_board(self) -> Tiling:
        """The pieces that the user sees on the board."""
        scene = self.current
        return self.findings.shown if scene.unsolved else scene.placed

    def _name(self, placement: Placement) -> str:
        return self.current.puzzle.pieces[placement.piece].name

    def _play(self, placed: Tiling) -> TilingUpdate:
        return self._show(TilingScene(self.current.puzzle, placed, by_hand=True))

    def _show(self, scene: TilingScene) -> TilingUpdate:
        self.current = scene
        return {"placed": placed_picture(scene.puzzle, scene.placed)}

    def _change(self, **changes: Any) -> TilingUpdate:
        """Change the puzzle. Pieces that were placed by hand stay wherever they still may."""
        old = self.current
        parts = {
            "board": old.puzzle.board,
            "pieces": old.puzzle.pieces,
            **write_options(old.puzzle),
        }
        puzzle = make_puzzle(**parts | changes)
        if puzzle == old.puzzle:
            return {}
        kept = carried_over(old.placed if old.by_hand else (), old.puzzle, puzzle)
        return self.load(TilingScene(puzzle, kept, old.by_hand))


def example() -> TilingScene:
    """The scene that the tab opens on."""
    puzzle = PRESETS["pentominoes-6x10"](date.min)
    tiling = finish(Findings(puzzle).page(1))
    return TilingScene(puzzle, tiling or ())


def accept(handed: tuple[list[Shape], str], onto: TilingScene) -> TilingScene:
    """The same board, with another tab's shapes as its pieces, to move as their kind allows."""
    shapes, kind = handed
    pieces = named_pieces(shapes, kind)
    if len(pieces) == 1:
        pieces = [replace(pieces[0], least=0, most=None)]
    return TilingScene(replace(onto.puzzle, pieces=tuple(pieces), moves=kind))
