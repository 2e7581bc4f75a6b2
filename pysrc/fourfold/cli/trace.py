"""`--trace`: the step player's sentences, in the terminal."""

from typing import Any

import click

from fourfold.cli.output import Output, note
from fourfold.scene import Scene
from fourfold.search import Outcome, Search, solve
from fourfold.teaching import LESSONS, Lesson
from fourfold.teaching.lesson import END
from fourfold.teaching.player import Player

trace_option = click.option(
    "--trace", is_flag=True, help="Use a teaching method, and print its steps to standard error."
)


def trace_scene(output: Output, scene: Scene, built: Any = None) -> Outcome[Any]:
    """Solve a scene aloud, by the method that its player has open or would open."""
    teacher = LESSONS[scene.type]
    method = scene.player.method if scene.player else teacher.usual_method(scene)
    return trace_lesson(output, output.prepare(teacher.prepare(scene, method, built)))


def trace_lesson(output: Output, lesson: Lesson) -> Outcome[Any]:
    """Run a lesson aloud, under the time limit."""
    return solve(_told(Player(lesson, window=0)), output.time_limit, output.started)


def _told(player: Player) -> Search[Outcome[Any]]:
    while True:
        note(f"{player.position}. {player.lesson.sentence(player.step)}")
        if player.step.kind == END:
            outcome: Outcome[Any] = player.step.data[0]
            return outcome
        yield player.step
        yield from player.advance(player.position + 1)
