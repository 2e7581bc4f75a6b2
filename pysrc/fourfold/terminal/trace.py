"""`--trace`: the step player's sentences, in the terminal."""

from typing import Any

import click

from fourfold.core import Outcome, Search, solve
from fourfold.core.lesson import END, Lesson
from fourfold.core.player import Player
from fourfold.terminal.output import Output, note

trace_option = click.option(
    "--trace", is_flag=True, help="Use a teaching method, and print its steps to standard error."
)


def trace_lesson(output: Output, preparing: Search[Lesson]) -> Outcome[Any]:
    """Run a lesson aloud, under the time limit."""
    player = Player(output.prepare(preparing), window=0)
    return solve(_told(player), output.time_limit, output.started)


def _told(player: Player) -> Search[Outcome[Any]]:
    while True:
        note(f"{player.position}. {player.lesson.sentence(player.step)}")
        if player.step.kind == END:
            outcome: Outcome[Any] = player.step.data[0]
            return outcome
        yield player.step
        yield from player.advance(player.position + 1)
