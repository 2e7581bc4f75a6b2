"""Turn what a failed search found into a witness that a person can read."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from fourfold.core import Impossible, Search
from fourfold.core.words import counted
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.bounds import lower_bound
from fourfold.maps.solve.graph import (
    Bound,
    Obstruction,
    Palette,
    Pins,
    Witness,
    pinned_colors,
    subgraph,
)
from fourfold.maps.solve.greedy import paint
from fourfold.maps.solve.kempe import PartialColoring
from fourfold.maps.solve.orders import smallest_last

EXPLAINING_BEATS = 50


def impossible(witness: Witness) -> Impossible:
    """The outcome that a witness proves."""
    return Impossible(witness.reason, witness)


def neighboring_pins(a: int, b: int) -> Witness:
    """The simplest clash of all."""
    reason = "Two regions that border each other are pinned to the same color."
    return Witness("pins", (min(a, b), max(a, b)), reason)


def pin_bound(pins: Pins) -> Bound:
    """Every pinned color is used."""
    holders = {color: region for region, color in pins.items()}
    reason = f"The pins alone use {counted(len(holders), 'color')}."
    return Bound(len(holders), Witness("pins", tuple(sorted(holders.values())), reason))


def explain(graph: Graph, obstruction: Obstruction, color_count: int) -> Search[Witness]:
    """Why so many colors are too few: a clique, cycle or wheel if the obstruction has one."""
    regions, pins = obstruction
    part = subgraph(graph, regions)
    order = yield from smallest_last(part)
    bound = yield from lower_bound(part, order, color_count + 1, EXPLAINING_BEATS)
    if bound.witness and bound.colors > color_count:
        return replace(bound.witness, regions=tuple(regions[r] for r in bound.witness.regions))
    colors = counted(color_count, "color")
    if pins:
        who = "This pin cannot" if len(pins) == 1 else f"These {len(pins):,} pins cannot all"
        return Witness("pins", tuple(pins), f"{who} hold with only {colors}.")
    reason = f"A finished search shows that these {len(regions):,} regions need more than {colors}."
    return Witness("search", tuple(regions), reason)


def fewest_pins(
    graph: Graph, palette: Palette, pins: Pins, obstruction: Obstruction
) -> Search[Obstruction]:
    """An obstruction with no pin to spare: without any one of them, the rest can hold.

    Most pins are ruled out on the obstruction's own regions, which is quick. Only the
    whole map can show that those left are all needed.
    """
    if not obstruction.pins:
        return obstruction
    regions = sorted({*obstruction.regions, *obstruction.pins})
    place = {region: i for i, region in enumerate(regions)}
    near = yield from _drop_pins(
        subgraph(graph, regions),
        palette,
        {place[pin]: pins[pin] for pin in obstruction.pins},
        _renumbered(obstruction, place),
    )
    return (yield from _drop_pins(graph, palette, pins, _renumbered(near, regions)))


def _renumbered(obstruction: Obstruction, number: Sequence[int] | dict[int, int]) -> Obstruction:
    regions, pins = obstruction
    return Obstruction([number[region] for region in regions], [number[pin] for pin in pins])


def _drop_pins(
    graph: Graph, palette: Palette, pins: Pins, obstruction: Obstruction
) -> Search[Obstruction]:
    """Leave out each pin in turn, and for good if the map still cannot be colored."""
    for suspect in obstruction.pins.copy():
        if suspect in obstruction.pins:
            rest = {pin: pins[pin] for pin in obstruction.pins if pin != suspect}
            colors = pinned_colors(graph, rest)
            partial = PartialColoring(graph, colors, palette, rest, range(len(graph)), Random(0))
            order = yield from smallest_last(graph, rest)
            obstruction = (yield from paint(partial, order)) or obstruction
    return obstruction
