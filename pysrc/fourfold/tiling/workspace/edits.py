"""The Tiling tab's edits: solving, counting, packing and playing."""

from dataclasses import replace
from datetime import date
from typing import ClassVar

from fourfold.core import Impossible, Search, Solved, Stopped, finish
from fourfold.core.outcomes import answer_in
from fourfold.core.wire import Export
from fourfold.core.workspace import edit, existing
from fourfold.polyforms.grids import GRIDS
from fourfold.polyforms.lattice import Cell, Lattice, Shape
from fourfold.polyforms.shapes import as_cells
from fourfold.tiling.challenge import DIFFICULTIES, search_challenge
from fourfold.tiling.lesson import TilingStep
from fourfold.tiling.presets import PRESETS
from fourfold.tiling.puzzle import Placement, Position, Tiling, make_puzzle, require_ready
from fourfold.tiling.scene import TilingScene, in_words
from fourfold.tiling.sets import named_pieces
from fourfold.tiling.workspace.exports import FORMATS, TilingShown, exported
from fourfold.tiling.workspace.findings import Findings
from fourfold.tiling.workspace.judging import is_won, judge
from fourfold.tiling.workspace.picture import TilingUpdate
from fourfold.tiling.workspace.setup import TilingSetup, share_cells, starter


class TilingWorkspace(TilingSetup):
    """A puzzle that can be set up, solved, counted and played."""

    menus: ClassVar = {
        "presets": {name: preset.title for name, preset in PRESETS.items()},
        "groups": {name: preset.group for name, preset in PRESETS.items()},
        "grids": GRIDS,
        "difficulties": DIFFICULTIES,
        "formats": FORMATS,
    }
    step_picture = TilingStep

    def asked(self) -> str:
        return in_words(self.current)

    def answer(self) -> Search[TilingUpdate]:
        return judge(self.current, self.findings)

    def export(self, ending: str, shown: TilingShown) -> Search[Export]:
        return exported(self.current, self.findings, ending, shown)

    # Solving

    @edit
    def page(self, by: int) -> Search[TilingUpdate]:
        """Show another tiling. From play, show those that keep the pieces, if any does."""
        scene, notes = self.current, []
        require_ready(scene.puzzle)
        givens, number = scene.question.givens, 1 if scene.by_hand else max(1, scene.number + by)
        is_begun = scene.by_hand and givens != scene.puzzle.givens
        if is_begun and not (yield from self.findings.completion(givens)):
            givens = scene.puzzle.givens
            whose = "keep only those that are locked" if givens else "are the empty board's"
            notes = [f"No tiling keeps your pieces, so these {whose}."]
        tiling = yield from self.findings.page(number, givens, scene.distinct)
        if tiling is None:
            kind = "distinct tiling" if scene.distinct else "tiling"
            last = f"There is no other {kind}." if number == 2 else f"This is the last {kind}."
            return {"notes": [last] if number > 1 else []}
        shown = replace(scene.showing(tiling, number), givens=givens)
        return {**self._show(shown), "notes": notes}

    @edit
    def count(self) -> TilingUpdate:
        require_ready(self.current.puzzle)
        self.current = replace(self.current, placed=self._on_board(), counting=True)
        return {}

    @edit
    def pack(self) -> TilingUpdate:
        """Seek the best packing, or go on seeking it."""
        require_ready(self.current.puzzle)
        update = self.load(TilingScene(self.current.puzzle, most=True))
        del update["placed"]  # so that the board is not bare meanwhile
        return update

    @edit
    def stop(self) -> TilingUpdate:
        """Give up a count, or a packing. The best so far stays."""
        scene, best = self.current, self.findings.best
        if scene.counting:
            self.current = replace(scene, counting=False)
            return {"notes": ["The count was cancelled."]}
        if not (scene.most and scene.unsolved and best):
            return {}
        return self._show(scene.showing(best.tiling))

    # Playing

    @edit
    def challenge(self, difficulty: str, seed: int) -> Search[TilingUpdate]:
        """Lock pieces that leave one solution. Those of the last challenge are not kept."""
        puzzle = self.current.puzzle
        bare = puzzle.keeping(()) if self.current.rating else puzzle
        outcome = yield from search_challenge(bare, difficulty, seed)
        if (made := answer_in(outcome)) is None:
            assert not isinstance(outcome, Solved)
            lack = "There is no tiling to make a challenge of. " * isinstance(outcome, Impossible)
            return {"problem": lack + outcome.reason}
        notes = [outcome.reason] if isinstance(outcome, Stopped) else []
        return {**self.load(TilingScene.challenging(made)), "notes": notes}

    @edit
    def lock(self, on: bool) -> TilingUpdate:
        """Lock the pieces that the user has placed, or unlock all."""
        scene = self.current
        placed = scene.position.givens
        puzzle = scene.puzzle.keeping(placed if on else ())
        return self.load(
            TilingScene(puzzle, placed, True, most=scene.most, distinct=scene.distinct)
        )

    @edit
    def clear(self) -> TilingUpdate:
        return self._play(self.current.givens)

    @edit
    def place(self, piece: int, cells: list[Cell], lifted: Cell | None) -> TilingUpdate:
        """Put a piece down, once the one on the cell `lifted` is up. Off the board, it stays up."""
        puzzle, before = self.current.puzzle, self._on_board()
        kept = tuple(one for one in before if tuple(lifted or ()) not in one.cells)
        existing(piece, puzzle.pieces, "piece")
        if locked := set(puzzle.givens) - set(kept):
            return {"notes": [f"{self._name(locked.pop())} is locked in place."]}
        placement = Placement(piece, tuple(sorted(as_cells(cells, puzzle.lattice))))
        if set(puzzle.board).isdisjoint(placement.cells):
            return self._play(kept) if lifted else {}
        if placement in before:
            return {}
        if fault := Position(puzzle, kept).add(placement):
            return {"notes": [fault]}
        return {**self._play((*kept, placement)), "won": is_won(self.current, self.findings)}

    @edit
    def hint(self) -> Search[TilingUpdate]:
        """Place one piece that leads to a tiling. If none does, take the latest back."""
        require_ready(self.current.puzzle)
        placed = self.current.placed
        outcome = yield from self.findings.completion(placed)
        rest = set(outcome.answer) - set(placed) if isinstance(outcome, Solved) else ()
        if missing := min(rest, key=lambda one: one.cells, default=None):
            placed, note = (*placed, missing), f"{self._name(missing)} goes there."
        elif not outcome and len(placed) > len(self.current.puzzle.givens):
            note = f"No piece helps from there, so {self._name(placed[-1])} is back."
            placed = placed[:-1]
        else:
            return {}
        return {**self._play(placed), "notes": [note]}

    @edit
    def finish(self) -> Search[TilingUpdate]:
        require_ready(self.current.puzzle)
        outcome = yield from self.findings.completion(self.current.placed)
        if isinstance(outcome, Solved):
            return self._play(outcome.answer)
        return {"notes": ["It cannot be finished from here."] * bool(self.current.rating)}

    def _on_board(self) -> Tiling:
        """The pieces that the user sees on the board."""
        scene = self.current
        return self.findings.shown if scene.unsolved else scene.placed

    def _name(self, placement: Placement) -> str:
        return self.current.puzzle.pieces[placement.piece].name

    def _play(self, placed: Tiling) -> TilingUpdate:
        playing = replace(self.current, placed=placed, by_hand=True, givens=())
        return self._show(replace(playing, number=1, counting=False))


def example() -> TilingScene:
    """The scene that the tab opens on."""
    puzzle = PRESETS["pentominoes-6x10"](date.min)
    tiling = finish(Findings(puzzle).page(1))
    return TilingScene(puzzle, tiling or ())


def accept(handed: tuple[list[Shape], str, Lattice], onto: TilingScene) -> TilingScene:
    """Another tab's shapes, to move as their kind allows, on the same board if that can be."""
    shapes, kind, lattice = handed
    pieces = named_pieces(shapes, kind, lattice=lattice)
    if len(pieces) == 1:
        pieces = [replace(pieces[0], least=0, most=None)]
    like = onto.puzzle if share_cells(onto.puzzle.lattice, lattice) else starter(lattice)
    return TilingScene(make_puzzle(like.board, pieces, lattice=lattice, moves=kind, gaps=like.gaps))
