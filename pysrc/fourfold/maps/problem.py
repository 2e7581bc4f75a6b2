"""The record that ties this folder to the page and the command."""

from typing import TYPE_CHECKING

from fourfold.core.problem import Problem, on_first_use

if TYPE_CHECKING:
    from fourfold.maps import grade, lesson, scene
    from fourfold.maps.command import check, color, make
    from fourfold.maps.workspace import edits
else:
    grade, lesson, scene, check, color, make, edits = on_first_use(
        "fourfold.maps",
        "grade lesson scene command.check command.color command.make workspace.edits",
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
    checks={"color": lambda: check.check},
    offer=lambda saved: edits.offer(saved),
    accept=lambda handed, _: edits.accept(handed),
)
