"""The `fourfold` command."""

from typing import Any

import click

from fourfold.cli.ending import clean_ending
from fourfold.cli.streams import prepare_streams
from fourfold.search.lazy import LazyTable

NAMES = ("serve", "site", "square", "map", "color", "polyominoes", "tile", "check", "run")
COMMANDS: LazyTable[click.Command] = LazyTable(
    {name: f"cli.{name}" for name in NAMES} | {"map": "cli.map:make_map"}
)


class Commands(click.Group):
    """Imports only the command that is run, and sees that it ends cleanly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return COMMANDS.get(cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        prepare_streams()
        with clean_ending():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with clean_ending():
            return super().invoke(ctx)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="fourfold")
def main() -> None:
    """Empty squares, four-colored maps and polyominoes.

    A FILE of - is standard input. The exit code is 0 when solved, 1 when
    impossible, 2 for bad input and 3 when stopped at a limit.
    """
