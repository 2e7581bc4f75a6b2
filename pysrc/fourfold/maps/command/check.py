"""`fourfold check color`."""

import functools
from typing import Any

import click

from fourfold.core import Search
from fourfold.core.verdict import Verdict
from fourfold.maps.command.loading import load_map, map_options
from fourfold.maps.grade import grade_coloring
from fourfold.maps.scene import Constraints, read_most
from fourfold.terminal.checking import graded, grading


@click.command()
@click.argument("path", metavar="MAP")
@click.argument("answer", metavar="COLORS")
@click.option(
    "--colors",
    "most",
    type=int,
    metavar="K",
    help="Allow at most K colors.  [default: 4, or as many as the map needs]",
)
@click.option("--minimum", is_flag=True, help="Allow only the fewest colors that will do.")
@map_options
@grading
def check(path: str, answer: str, most: int | None, **options: Any) -> Search[Verdict]:
    """Check a coloring of MAP. COLORS has a number or a name for each region, in order."""
    most = None if most is None else read_most(most)
    loaded, pins = yield from load_map(path, options)
    constraints = Constraints(most, options["minimum"], pins)
    return (
        yield from graded(answer, functools.partial(grade_coloring, loaded.regions, constraints))
    )
