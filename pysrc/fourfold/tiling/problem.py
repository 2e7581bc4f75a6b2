"""The record that ties this folder to the page and the command."""

from typing import TYPE_CHECKING

from fourfold.core.problem import Problem, on_first_use

if TYPE_CHECKING:
    from fourfold.tiling import grade, lesson, scene
    from fourfold.tiling.command import make, tile
    from fourfold.tiling.workspace import edits
else:
    make, tile, grade, lesson, scene, edits = on_first_use(
        "fourfold.tiling", "command.make command.tile grade lesson scene workspace.edits"
    )

TILING = Problem(
    name="tiling",
    title="Tiling",
    scene=lambda: scene.TilingScene,
    example=lambda: edits.example(),
    workspace=lambda: edits.TilingWorkspace,
    lesson=lambda tab, method: lesson.TilingLesson.prepare(tab.scene().question, method),
    grade=lambda tab, answer: grade.grade_answer(tab.scene(), answer),
    report=lambda output, saved, trace: tile.report_tiling(output, saved, trace),
    commands={
        "tile": lambda: tile.tile,
        "challenge": lambda: make.challenge,
        "cut": lambda: make.cut,
    },
    checks={"tiling": lambda: tile.check},
    accept=lambda handed, onto: edits.accept(handed, onto),
)
