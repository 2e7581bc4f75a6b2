"""The `fourfold` command: its own few commands, and those of every problem."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import click

from fourfold.core.problem import on_first_use
from fourfold.problems import PROBLEMS
from fourfold.terminal.ending import clean_ending, prepare_streams

if TYPE_CHECKING:
    from fourfold.cli import grade, run, serve, site, starter
else:
    grade, run, serve, site, starter = on_first_use("fourfold.cli", "grade run serve site starter")


class Commands(click.Group):
    """Imports only the command that is run."""

    def __init__(
        self, *arguments: Any, table: Mapping[str, Callable[[], click.Command]], **options: Any
    ) -> None:
        super().__init__(*arguments, **options)
        self.table = table

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.table)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.table[cmd_name]() if cmd_name in self.table else None


class Main(Commands):
    """Sees that every command ends cleanly."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        prepare_streams()
        with clean_ending():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with clean_ending():
            return super().invoke(ctx)


CHECKS = {name: make for one in PROBLEMS.values() for name, make in one.checks.items()}


@click.group(cls=Commands, table=CHECKS)
def check() -> None:
    """Check an answer, and give the reason for each mistake.

    The exit code is 0 when it is right, 1 when it is wrong and 2 when it cannot be read.
    """


COMMANDS: dict[str, Callable[[], click.Command]] = {
    "serve": lambda: serve.serve,
    "site": lambda: site.site,
    **{name: make for one in PROBLEMS.values() for name, make in one.commands.items()},
    "check": lambda: check,
    "run": lambda: run.run,
    "starter": lambda: starter.starter,
    "grade": lambda: grade.grade,
}


@click.group(cls=Main, table=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fourfold")
def main() -> None:
    """Empty squares, four-colored maps and polyominoes.

    A FILE of - is standard input. The exit code is 0 when solved, 1 when
    impossible, 2 for bad input and 3 when stopped at a limit.
    """
