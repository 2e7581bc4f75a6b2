"""Which polyominoes are meant."""

import click

from fourfold.polyominoes.shapes import MOTIONS

kind_option = click.option(
    "--kind",
    type=click.Choice(list(MOTIONS), case_sensitive=False),
    default="free",
    help="Free shapes may turn and flip, one-sided ones only turn, and fixed ones neither.",
)
