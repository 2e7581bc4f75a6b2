"""The files that the Tiling tab exports."""

from typing import TYPE_CHECKING, TypedDict
from zlib import crc32

from fourfold.core import InputError, Search, Solved
from fourfold.core.outcomes import answer_in
from fourfold.core.problem import on_first_use
from fourfold.core.wire import Export
from fourfold.formats.palettes import piece_fills
from fourfold.polyforms.shapes import as_cells
from fourfold.tiling.challenge import search_challenges, search_rated
from fourfold.tiling.draw import Marks, tiling_svg
from fourfold.tiling.lesson import TilingStep
from fourfold.tiling.letters import write_tiling
from fourfold.tiling.puzzle import Obstacle, Placement, Tiling, require_ready
from fourfold.tiling.scene import TilingScene, keeping
from fourfold.tiling.solve.racing import within_turns
from fourfold.tiling.workspace.findings import Findings
from fourfold.tiling.workspace.judging import judge
from fourfold.tiling.workspace.picture import TilingUpdate

if TYPE_CHECKING:
    from fourfold.tiling import cutting, sheets
else:
    cutting, sheets = on_first_use("fourfold.tiling", "cutting sheets")

SHEET, CARDS, CUTTING = "-sheet.svg", "-cards.html", "-cutting.svg"
FORMATS = {
    ".txt": "Text",
    SHEET: "Sheet of tilings",
    CARDS: "Challenge cards",
    CUTTING: "For cutting",
}
TURNS_FOR_WORDS = 100  # An export does not wait for an answer that the page gave up on.
SHEET_TILINGS = 240
CARD_COUNT = 6


class TilingShown(TypedDict, total=False):
    """The player's step and its words, while it is open, and the sizes typed beside two exports."""

    step: TilingStep
    sentence: str
    cards: int
    cell_mm: float


def exported(
    scene: TilingScene, findings: Findings, ending: str, shown: TilingShown
) -> Search[Export]:
    """The file with this ending."""
    if ending in (SHEET, CARDS):
        require_ready(scene.puzzle)
    if ending == SHEET:
        return (yield from _sheet(scene, findings))
    if ending == CARDS:
        return (yield from _cards(scene, shown.get("cards", CARD_COUNT)))
    if ending == CUTTING:
        text = cutting.cutting_svg(scene.puzzle, shown.get("cell_mm", cutting.CELL_MM))
        return {"name": f"pieces{CUTTING}", "text": text}
    return (yield from _in_view(scene, findings, ending, shown))


def _in_view(
    scene: TilingScene, findings: Findings, ending: str, shown: TilingShown
) -> Search[Export]:
    puzzle, fills = scene.puzzle, []
    if step := shown.get("step"):
        placed = tuple(
            Placement(one["piece"], tuple(as_cells(one["cells"], puzzle.lattice)))
            for one in step["placed"]
        )
        palette = piece_fills(len(puzzle.pieces))
        fills = [palette[piece] for piece, _ in placed]
        words, found = [shown.get("sentence", "")], step["obstacle"]
    else:
        answer = (
            yield from within_turns(judge(scene, findings), TURNS_FOR_WORDS)
        ) or TilingUpdate()
        placed, found = findings.shown if scene.unsolved else scene.placed, answer.get("obstacle")
        words = [answer["sentence"], *answer.get("notes", ())] if answer else [""]
    if ending == ".txt":
        return {"name": "tiling.txt", "text": write_tiling(puzzle, placed)}
    obstacle = None
    if found:
        cells = tuple(as_cells(found["cells"], puzzle.lattice))
        obstacle = Obstacle(found["kind"], cells, found["pieces"])
    marks = Marks(words, obstacle, fills=fills)
    text = tiling_svg(puzzle, placed, " ".join(words) or "A tiling", marks)
    return {"name": f"tiling{ending}", "text": text}


def _sheet(scene: TilingScene, findings: Findings) -> Search[Export]:
    """The tilings as they are paged, from the one in view, as many as a sheet holds."""
    givens, room = scene.question.givens, sheets.sheet_room(scene.puzzle)
    numbers = range(scene.number, scene.number + min(SHEET_TILINGS, room) + 1)
    found: list[Tiling] = []
    for number in numbers:
        if (tiling := (yield from findings.page(number, givens, scene.distinct))) is None:
            break
        found.append(tiling)
    if not found:
        raise InputError(f"there is no tiling{keeping(givens)} to put on a sheet")
    found, has_more = found[: len(numbers) - 1], len(found) == len(numbers)
    kind, last = "Distinct tilings" if scene.distinct else "Tilings", numbers[len(found) - 1]
    caption = f"{kind} {scene.number:,} to {last:,}{keeping(givens)}. "
    caption += "There are more." if has_more else "There are no more."
    text = sheets.tilings_svg(scene.puzzle, found, caption, scene.number)
    return {"name": f"tilings{SHEET}", "text": text, "notes": [caption]}


def _cards(scene: TilingScene, count: int) -> Search[Export]:
    """The challenge in view and more that are as hard, with their solutions on a later page."""
    puzzle, cards = scene.puzzle, []
    if scene.rating:
        own, puzzle = (yield from search_rated(puzzle)), puzzle.keeping(())
        cards = [own.answer] if isinstance(own, Solved) else []
    seed = crc32(repr(scene.puzzle.givens).encode())  # so that another challenge has other cards
    outcome = yield from search_challenges(puzzle, scene.rating or "medium", seed, count)
    cards += [one for one in answer_in(outcome) or () if one.puzzle != scene.puzzle or not cards]
    notes = [] if isinstance(outcome, Solved) else [outcome.reason]
    if not cards:
        raise InputError(f"there is no challenge to print. {notes[0]}")
    return {
        "name": f"challenge{CARDS}",
        "text": sheets.cards_html(cards[:count]),
        "notes": notes,
    }
