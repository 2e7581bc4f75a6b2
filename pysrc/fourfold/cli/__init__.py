"""The `fourfold` command."""

from typing import Any

import click

from fourfold.cli.color import color
from fourfold.cli.map import make_map
from fourfold.cli.polyominoes import polyominoes
from fourfold.cli.run import run
from fourfold.cli.serve import serve
from fourfold.cli.site import site
from fourfold.cli.square import square
from fourfold.cli.tile import tile
from fourfold.search import InputError

BAD_INPUT, INTERRUPTED = 2, 130


class Commands(click.Group):
    """Ends bad input with one message, and Ctrl-C with none."""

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
    commands=[serve, site, square, make_map, color, polyominoes, tile, run],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="fourfold")
def main() -> None:
    """Empty squares, four-colored maps and polyominoes.

    A FILE of - is standard input. The exit code is 0 when solved, 1 when
    impossible, 2 for bad input and 3 when stopped at a limit.
    """
