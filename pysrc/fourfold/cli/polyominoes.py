"""`fourfold polyominoes`."""

import click

from fourfold.cli.output import Output, Report, solving, stopped_early
from fourfold.formats.shapelist import write_pairs, write_pairs_json
from fourfold.formats.sheet import sheet_svg
from fourfold.polyominoes.catalog import describe_count, search_catalog
from fourfold.polyominoes.shapes import MOTIONS
from fourfold.scene.polyominoes import PolyominoScene
from fourfold.search import Solved


@click.command(context_settings={"ignore_unknown_options": True})  # so that -1 is a bad N
@click.argument("n", type=int)
@click.option(
    "--kind",
    type=click.Choice(list(MOTIONS)),
    default="free",
    help="Free shapes may turn and flip, one-sided ones only turn, and fixed ones neither.",
)
@solving
def polyominoes(output: Output, n: int, kind: str) -> Report:
    """List every polyomino of N cells, one on each line."""
    return report_polyominoes(output, PolyominoScene(n, kind))


def report_polyominoes(output: Output, scene: PolyominoScene) -> Report:
    """List the shapes of a scene."""
    outcome = output.solve(search_catalog(scene.n, scene.kind))
    if not isinstance(outcome, Solved):
        return stopped_early(outcome)
    catalog = outcome.answer
    caption = describe_count(len(catalog), scene.n, scene.kind)
    return Report(
        outcome,
        text=lambda: write_pairs(catalog),
        fields=lambda: {"count": str(len(catalog)), "shapes": write_pairs_json(catalog)},
        scene=lambda: scene,
        formats={".svg": lambda: sheet_svg(list(catalog), caption)},
    )
