"""The `fourfold` command."""

from typing import Any

import click

from fourfold.search import InputError
from fourfold.search.lazy import LazyTable

BAD_INPUT, INTERRUPTED = 2, 130
NAMES = ("serve", "site", "square", "map", "color", "polyominoes", "tile", "check", "run")
COMMANDS: LazyTable[click.Command] = LazyTable(
    {name: f"cli.{name}" for name in NAMES} | {"map": "cli.map:make_map"}
)


class Commands(click.Group):
    """Ends bad input with one message, and Ctrl-C with none."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return COMMANDS.get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"fourfold: {error}", err=True)
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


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
