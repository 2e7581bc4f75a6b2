"""The record that ties this folder to the page and the command."""

from typing import TYPE_CHECKING

from fourfold.core.problem import Problem, on_first_use

if TYPE_CHECKING:
    from fourfold.maps import assignment, grade, lesson, scene
    from fourfold.maps.command import color, loading, make
    from fourfold.maps.workspace import edits, opening
else:
    assignment, grade, lesson, scene, color, loading, make, edits, opening = on_first_use(
        "fourfold.maps",
        "assignment grade lesson scene command.color command.loading command.make "
        "workspace.edits workspace.opening",
    )

MAPS = Problem(
    name="map",
    title="Map",
    scene=lambda: scene.MapScene,
    example=lambda: edits.example(),
    workspace=lambda: edits.MapWorkspace,
    lesson=lambda tab, method: lesson.MapLesson.prepare(tab.scene(), method, tab.loaded),
    grade=lambda tab, answer: grade.grade_answer(tab.scene(), answer, tab.loaded),
    report=lambda output, saved, trace: color.report_map(output, saved, trace),
    commands={"map": lambda: make.make_map, "color": lambda: color.color},
    checks={"color": lambda: loading.check},
    offer=lambda saved: opening.offer(saved),
    accept=lambda handed, _: opening.accept(handed),
    assignments={"color": lambda: assignment.ColorAssignment()},
)
