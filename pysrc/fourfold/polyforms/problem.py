"""The record that ties this folder to the page and the command."""

from typing import TYPE_CHECKING

from fourfold.core.problem import Problem, on_first_use

if TYPE_CHECKING:
    from fourfold.polyforms import assignment, command, grade, lesson, scene, workspace
else:
    assignment, command, grade, lesson, scene, workspace = on_first_use(
        "fourfold.polyforms", "assignment command grade lesson scene workspace"
    )

POLYFORMS = Problem(
    name="polyominoes",
    title="Polyominoes",
    scene=lambda: scene.PolyominoScene,
    example=lambda: scene.PolyominoScene(5),
    workspace=lambda: workspace.PolyominoWorkspace,
    lesson=lambda tab, method: lesson.PolyominoLesson.prepare(tab.scene(), method),
    grade=lambda tab, answer: grade.grade_answer(tab.scene(), answer),
    report=lambda output, saved, trace: command.report_polyominoes(output, saved, trace),
    commands={"polyominoes": lambda: command.polyominoes},
    checks={"polyominoes": lambda: command.check},
    offer=lambda saved: workspace.offer(saved),
    assignments={"polyominoes": lambda: assignment.PolyominoAssignment()},
)
