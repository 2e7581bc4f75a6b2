"""What the page shows and says of a puzzle."""

from typing import Any

from fourfold.core import Impossible, Search, Solved, Stopped
from fourfold.core.wire import Update
from fourfold.core.words import counted, in_full
from fourfold.formats.palettes import piece_fills
from fourfold.tiling.draw import tiling_fills
from fourfold.tiling.presets import calendar_labels
from fourfold.tiling.puzzle import Puzzle, Tiling
from fourfold.tiling.scene import TilingScene, describe_tally, keeping
from fourfold.tiling.solve import check_tiling
from fourfold.tiling.solve.finding import DEAD_POSITION
from fourfold.tiling.workspace.findings import Findings


def puzzle_picture(puzzle: Puzzle) -> Update:
    """The board and the pieces."""
    fills = piece_fills(len(puzzle.pieces))
    pieces = [
        {**vars(piece), "fill": fill} for piece, fill in zip(puzzle.pieces, fills, strict=True)
    ]
    labels = [[*cell, text] for cell, text in calendar_labels(puzzle).items()]
    return {
        "puzzle": {"board": puzzle.board, "pieces": pieces, "labels": labels, "moves": puzzle.moves}
    }


def placed_picture(puzzle: Puzzle, placed: Tiling) -> Update:
    """The pieces on the board."""
    fills = tiling_fills(puzzle, placed)
    return {"placed": [{**one._asdict(), "fill": f} for one, f in zip(placed, fills, strict=True)]}


def judge(scene: TilingScene, findings: Findings) -> Search[Update]:
    """The answer for a scene."""
    puzzle = scene.puzzle
    if not puzzle.board:
        return {"status": "stopped", "sentence": "The board is empty. Paint some cells."}
    if not puzzle.pieces:
        return {"status": "stopped", "sentence": "There are no pieces yet. Choose or draw some."}
    if scene.counting:
        givens = scene.position.givens
        tally = yield from findings.count(givens)
        if not isinstance(tally, Solved):
            return _failure(tally, f"There is no tiling{keeping(givens)}.")
        answer = {"status": "solved", "sentence": describe_tally(tally.answer, givens)}
        return {**(yield from _first(scene, findings)), **answer} if scene.unsolved else answer
    if scene.unsolved:
        return (yield from _first(scene, findings))
    if not scene.by_hand:
        return {"status": "solved", "sentence": _numbered(scene, findings)}
    if scene.placed and check_tiling(puzzle, scene.placed).right:
        return {"status": "solved", "sentence": "Solved!"}
    outcome = yield from findings.completion(scene.placed)
    so_far = f"{counted(len(scene.placed), 'piece')} placed." if scene.placed else "Your turn."
    if isinstance(outcome, Solved):
        return {"status": "solved", "sentence": f"{so_far} It can still be finished."}
    return _failure(outcome, f"{so_far} It cannot be finished.")


def _first(scene: TilingScene, findings: Findings) -> Search[Update]:
    outcome = yield from findings.first()
    if not isinstance(outcome, Solved):
        return _failure(outcome, "There is no tiling.")
    picture = placed_picture(findings.puzzle, outcome.answer)
    return {"status": "solved", "sentence": _numbered(scene, findings), **picture}


def _numbered(scene: TilingScene, findings: Findings) -> str:
    kept = keeping(scene.givens)
    if isinstance(tally := findings.tallies.get(frozenset(scene.givens)), Solved):
        return f"Tiling {scene.number:,} of {in_full(tally.answer.total, ',')}{kept}."
    if scene.number > 1:
        return f"Tiling number {scene.number:,}{kept}."
    return f"The pieces {'fit' if scene.puzzle.gaps else 'tile the board'}{kept}."


def _failure(outcome: Impossible | Stopped[Any], sentence: str) -> Update:
    if isinstance(outcome, Stopped):
        return {"status": "stopped", "sentence": outcome.reason}
    obstacle = vars(outcome.witness)
    return {
        "status": "impossible",
        "sentence": sentence,
        "notes": [outcome.reason.removeprefix(DEAD_POSITION)],
        "obstacle": obstacle,
    }
