"""What the page says of a scene."""

from typing import Any

from fourfold.core import Impossible, Search, Solved, Stopped
from fourfold.core.words import counted, in_full
from fourfold.tiling.check import check_tiling
from fourfold.tiling.draw import ShownObstacle
from fourfold.tiling.puzzle import Puzzle, Tiling, cells_covered
from fourfold.tiling.scene import TilingScene, describe_cover, describe_tally, keeping
from fourfold.tiling.solve.racing import within_turns
from fourfold.tiling.workspace.findings import Findings
from fourfold.tiling.workspace.picture import TilingUpdate, placed_picture

TURNS_FOR_A_BOUND = 200  # to set beside a packing that is on the board already
TO_DO_BETTER = "“Cover the most cells” finds the best, and proves it."


def judge(scene: TilingScene, findings: Findings) -> Search[TilingUpdate]:
    """The answer for a scene."""
    if not scene.puzzle.board:
        return {"status": "stopped", "sentence": "The board is empty. Paint some cells."}
    if not scene.puzzle.pieces:
        return {"status": "stopped", "sentence": "There are no pieces yet. Choose or draw some."}
    if scene.counting:
        givens = scene.position.givens
        tally = yield from findings.count(givens)
        if not isinstance(tally, Solved):
            return _failure(tally, f"There is no tiling{keeping(givens)}.")
        first = (yield from _first(scene, findings)) if scene.unsolved else TilingUpdate()
        return {**first, "status": "solved", "sentence": describe_tally(tally.answer, givens)}
    if scene.most:
        return (yield from (_packing if scene.unsolved else _packed)(scene, findings))
    if scene.unsolved:
        return (yield from _first(scene, findings))
    if not scene.by_hand:
        return _numbered(scene, scene.placed, findings)
    return (yield from _played(scene, findings))


def is_won(scene: TilingScene, findings: Findings) -> bool:
    """Whether the pieces placed are a tiling or, with gaps, a packing known to be the best."""
    if not (scene.placed and check_tiling(scene.position, scene.placed).right):
        return False
    bound = findings.best.upper_bound if findings.best else _most_covered(scene.puzzle)
    return cells_covered(scene.placed) == bound


def _first(scene: TilingScene, findings: Findings) -> Search[TilingUpdate]:
    outcome = yield from findings.first()
    if not isinstance(outcome, Solved):
        return _failure(outcome, f"There is no tiling{keeping(scene.givens)}.")
    distinct = (yield from findings.page(1, scene.givens, True)) if scene.distinct else None
    findings.shown = shown = distinct or outcome.answer
    return {**_numbered(scene, shown, findings), "placed": placed_picture(scene.puzzle, shown)}


def _numbered(scene: TilingScene, shown: Tiling, findings: Findings) -> TilingUpdate:
    puzzle, kept = scene.puzzle, keeping(scene.givens)
    tiling = "Distinct tiling" if scene.distinct else "Tiling"
    if isinstance(tally := findings.tallies.get(frozenset(scene.givens)), Solved):
        total = tally.answer.distinct if scene.distinct else tally.answer.total
        sentence = f"{tiling} {scene.number:,} of {in_full(total, ',')}{kept}."
    elif scene.number > 1:
        sentence = f"{tiling} number {scene.number:,}{kept}."
    elif cells_covered(shown) < _most_covered(puzzle):
        sentence = describe_cover(puzzle, shown)
    else:
        filled = "fill it" if puzzle.lattice.axes == 3 else "tile the board"
        sentence = f"The pieces {'fit' if puzzle.gaps else filled}{kept}."
    may_be_poor = scene.number == 1 and cells_covered(shown) < _most_covered(puzzle)
    return {"status": "solved", "sentence": sentence, "notes": [TO_DO_BETTER] * may_be_poor}


def _played(scene: TilingScene, findings: Findings) -> Search[TilingUpdate]:
    """A challenge does not say if the position can be finished: that would judge every move."""
    puzzle, placed = scene.puzzle, scene.placed
    if is_won(scene, findings):
        notes = [f"That is the one solution of this {scene.rating} challenge."] * bool(scene.rating)
        return {"status": "solved", "sentence": "Solved!", "notes": notes}
    if scene.rating:
        to_go = f"{counted(len(puzzle.board) - cells_covered(placed), 'cell')} to cover"
        if all(piece.least == piece.most for piece in puzzle.pieces):
            to_go = f"{counted(sum(p.least for p in puzzle.pieces) - len(placed), 'piece')} to go"
        challenge = f"{scene.rating.capitalize()} challenge, with one solution: {to_go}."
        return {"status": "solved", "sentence": challenge}
    if placed and check_tiling(puzzle, placed).right:
        return {"status": "solved", "sentence": describe_cover(puzzle, placed)}
    outcome = yield from findings.completion(placed)
    so_far = f"{counted(len(placed), 'piece')} placed." if placed else "Your turn."
    if isinstance(outcome, Solved):
        return {"status": "solved", "sentence": f"{so_far} It can still be finished."}
    return _failure(outcome, f"{so_far} It cannot be finished.")


def _packing(scene: TilingScene, findings: Findings) -> Search[TilingUpdate]:
    """The best packing so far. Until the search ends, the page asks again."""
    yield from findings.glimpse()
    outcome, best = findings.packed, findings.best
    if best is None:
        assert isinstance(outcome, Impossible | Stopped)
        return _failure(outcome, "The pieces that must be used do not all fit.")
    findings.shown = best.tiling
    return {
        "status": "solved" if outcome else "stopped",
        "sentence": describe_cover(scene.puzzle, best.tiling, best.upper_bound),
        "notes": [outcome.reason] if isinstance(outcome, Stopped) else [],
        "placed": placed_picture(scene.puzzle, best.tiling),
        "provisional": outcome is None,
    }


def _packed(scene: TilingScene, findings: Findings) -> Search[TilingUpdate]:
    """The user's own packing, or one that was kept. A scene holds no proof, so one is sought."""
    if findings.best is None:
        yield from within_turns(findings.pack(), TURNS_FOR_A_BOUND)
    if isinstance(findings.packed, Impossible):
        return _failure(findings.packed, "The pieces that must be used do not all fit.")
    best, covered = findings.best, cells_covered(scene.placed)
    if not scene.by_hand:
        sentence = describe_cover(scene.puzzle, scene.placed, best.upper_bound if best else None)
        return {"status": "solved" if is_won(scene, findings) else "stopped", "sentence": sentence}
    if is_won(scene, findings):
        words = describe_cover(scene.puzzle, scene.placed, covered)
        return {"status": "solved", "sentence": "Solved!", "notes": [words]}
    sentence = f"You have covered {covered:,} of {counted(len(scene.puzzle.board), 'cell')}."
    if best and best.covered > covered:
        sentence += f" {best.covered:,}{'' if findings.packed else ' or more'} can be."
    return {"status": "solved", "sentence": sentence}


def _most_covered(puzzle: Puzzle) -> int:
    """A bound that takes no search: the whole board, or every piece."""
    area = len(puzzle.board)
    return min(area, sum(area if p.most is None else p.most * len(p.shape) for p in puzzle.pieces))


def _failure(outcome: Impossible | Stopped[Any], sentence: str) -> TilingUpdate:
    if isinstance(outcome, Stopped):
        return {"status": "stopped", "sentence": outcome.reason}
    found = outcome.witness
    obstacle = ShownObstacle(kind=found.kind, cells=found.cells, pieces=found.pieces)
    notes = [outcome.reason]
    return {"status": "impossible", "sentence": sentence, "notes": notes, "obstacle": obstacle}
