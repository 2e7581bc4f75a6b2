"""The record that ties this folder to the page and the command."""

from typing import TYPE_CHECKING

from fourfold.core.problem import Problem, on_first_use

if TYPE_CHECKING:
    from fourfold.squares import assignment, command, grade, lesson, scene
    from fourfold.squares.workspace import edits
else:
    assignment, command, grade, lesson, scene, edits = on_first_use(
        "fourfold.squares", "assignment command grade lesson scene workspace.edits"
    )

SQUARES = Problem(
    name="square",
    title="Empty square",
    scene=lambda: scene.SquareScene,
    example=lambda: scene.example(),
    workspace=lambda: edits.SquareWorkspace,
    lesson=lambda tab, method: lesson.SquareLesson.prepare(tab.scene(), method),
    grade=lambda tab, answer: grade.grade_answer(tab.scene(), answer),
    report=lambda output, saved, trace: command.report_square(output, saved, trace),
    commands={"square": lambda: command.square, "points": lambda: command.make_points},
    checks={"square": lambda: command.check},
    offer=lambda saved: scene.offer(saved),
    accept=lambda handed, _: scene.accept(handed),
    assignments={"square": lambda: assignment.SquareAssignment()},
)
