"""What the page shows and says of a puzzle."""

from typing import Any

from fourfold.formats.palettes import piece_fills
from fourfold.formats.text import counted, in_full
from fourfold.formats.tilingsvg import tiling_fills
from fourfold.polyominoes.tiling import check_tiling
from fourfold.polyominoes.tiling.finding import DEAD_POSITION
from fourfold.polyominoes.tiling.presets import calendar_labels
from fourfold.polyominoes.tiling.puzzle import Puzzle, Tiling
from fourfold.scene.tiling import TilingScene, describe_tally
from fourfold.search import Impossible, Search, Solved, Stopped
from fourfold.service.tiling.findings import Findings
from fourfold.service.workspace import Update


def puzzle_picture(puzzle: Puzzle) -> Update:
    """The board and the pieces."""
    fills = piece_fills(len(puzzle.pieces))
    pieces = [
        {**vars(piece), "fill": fill} for piece, fill in zip(puzzle.pieces, fills, strict=True)
    ]
    labels = [[*cell, text] for cell, text in calendar_labels(puzzle).items()]
    return {"puzzle": {"board": puzzle.board, "pieces": pieces, "labels": labels}}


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
        tally = yield from findings.count()
        if not isinstance(tally, Solved):
            return _failure(tally, "There is no tiling.")
        answer = {"status": "solved", "sentence": describe_tally(tally.answer)}
        return (
            answer if scene.placed or scene.by_hand else {**(yield from _first(findings)), **answer}
        )
    if scene.placed and check_tiling(puzzle, scene.placed).right:
        done = "Solved!" if scene.by_hand else _numbered(scene.number, findings)
        return {"status": "solved", "sentence": done}
    if not (scene.by_hand or scene.placed):
        return (yield from _first(findings))
    outcome = yield from findings.completion(scene.placed)
    so_far = f"{counted(len(scene.placed), 'piece')} placed." if scene.placed else "Your turn."
    if isinstance(outcome, Solved):
        return {"status": "solved", "sentence": f"{so_far} It can still be finished."}
    return _failure(outcome, f"{so_far} It cannot be finished.")


def _first(findings: Findings) -> Search[Update]:
    outcome = yield from findings.first()
    if not isinstance(outcome, Solved):
        return _failure(outcome, "There is no tiling.")
    picture = placed_picture(findings.puzzle, outcome.answer)
    return {"status": "solved", "sentence": _numbered(1, findings), **picture}


def _numbered(number: int, findings: Findings) -> str:
    if isinstance(findings.tally, Solved):
        return f"Tiling {number:,} of {in_full(findings.tally.answer.total, ',')}."
    if number > 1:
        return f"Tiling number {number:,}."
    return "The pieces fit." if findings.puzzle.gaps else "The pieces tile the board."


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
