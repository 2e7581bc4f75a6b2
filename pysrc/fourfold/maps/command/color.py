"""`fourfold color`."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from fourfold.core import Impossible, InputError, Outcome, Solved, answer_in
from fourfold.core.words import counted
from fourfold.formats.palettes import PALETTES
from fourfold.geometry.graphs import borders_of
from fourfold.geometry.outlines import Outlines
from fourfold.maps.check import check_coloring
from fourfold.maps.coloring import (
    describe_bounds,
    describe_shares,
    describe_witness,
    pins_past_limit,
    search_colors,
    shares_of,
)
from fourfold.maps.command.loading import load_map, map_options
from fourfold.maps.draw.layout import drawn
from fourfold.maps.draw.svg import map_svg
from fourfold.maps.export import export
from fourfold.maps.lesson import MapLesson
from fourfold.maps.scene import BALANCES, Constraints, MapScene
from fourfold.maps.solve import METHODS, Coloring, Witness
from fourfold.maps.sources import LoadedMap
from fourfold.terminal.output import Output, Report, note, solving
from fourfold.terminal.trace import trace_lesson, trace_option

ENDINGS = (".svg", ".geojson", ".csv")


@click.command()
@click.argument("path", metavar="FILE")
@click.option("--colors", "most", type=int, metavar="K", help="Use at most K colors.")
@click.option("--minimum", is_flag=True, help="Use the fewest colors, and show why.")
@click.option(
    "--method",
    type=click.Choice(list(METHODS)),
    default="kempe",
    help="The default, kempe, never stalls. The others backtrack, under a limit.",
)
@click.option("--balance", type=click.Choice(list(BALANCES)), help="Even out the colors.")
@map_options
@click.option("--seed", type=int, default=0, metavar="S", help="Another seed, another coloring.")
@click.option("--palette", type=click.Choice(list(PALETTES)), default="fourfold", help="For SVG.")
@click.option("--property", "property_name", default="color", metavar="NAME", help="For GeoJSON.")
@click.option("--overwrite", is_flag=True, help="Replace that property if the map has it.")
@trace_option
@solving
def color(output: Output, path: str, **options: Any) -> Report:
    """Color the map in FILE so that no two neighbors match, and print one color a line.

    FILE is GeoJSON, TopoJSON, a shapefile (also zipped), a DIMACS graph or a
    tile list. -o also writes .geojson and .csv.
    """
    output.offer(*ENDINGS)
    loaded, pins = output.prepare(load_map(path, options))
    wished = {name: options[name] for name in ("most", "minimum", "balance", "method")}
    constraints = Constraints(pins=pins, **wished)
    outlines = _laid_out(output, loaded)
    if options["trace"]:
        outcome = _traced(output, loaded, constraints, options["seed"])
    else:
        outcome = output.solve(search_colors(loaded.regions, constraints, options["seed"]))
    file = replace(loaded.source, name=Path(loaded.source.name).name)
    scene = MapScene(file, None, constraints, options["palette"])
    writing = {name: options[name] for name in ("property_name", "overwrite")}
    return _report(scene, loaded, outcome, outlines, **writing)


def _laid_out(output: Output, loaded: LoadedMap) -> Outlines | None:
    """A picture's outlines, if one is wanted. They come first, as a search may use up the time."""
    is_wanted = output.file and output.file.suffix.lower() == ".svg"
    return output.prepare(drawn(loaded.regions)) if is_wanted else None


def _traced(
    output: Output, loaded: LoadedMap, constraints: Constraints, seed: int
) -> Outcome[Coloring]:
    if constraints.balance:
        raise InputError("--trace does not go with --balance, which has no steps to show")
    scene = MapScene(loaded.source, None, constraints)
    source = click.get_current_context().get_parameter_source("method")
    method = scene.watched if source is ParameterSource.DEFAULT else constraints.method
    return trace_lesson(output, MapLesson.prepare(scene, method, loaded, seed))


def report_map(output: Output, scene: MapScene, trace: bool = False) -> Report:
    """Report a scene with its saved colors, or color it if they do not do."""
    output.offer(*ENDINGS)
    loaded, saved, constraints = output.prepare(scene.load())
    scene = replace(scene, source=loaded.source, constraints=constraints)
    if (barred := pins_past_limit(constraints)) is not None:
        return _report(scene, loaded, barred, None)
    outlines = _laid_out(output, loaded)
    if trace:
        return _report(
            scene,
            loaded,
            trace_lesson(output, MapLesson.prepare(scene, scene.watched, loaded)),
            outlines,
        )
    usable = check_coloring(loaded.graph, saved).proper and constraints.allow(saved)
    proving = replace(constraints, method="kempe", balance=None)
    outcome = output.solve(search_colors(loaded.regions, proving if usable else constraints))
    if isinstance(outcome, Solved) and usable:
        outcome = Solved(replace(outcome.answer, colors=tuple(saved)))
    elif isinstance(outcome, Solved):
        note("The scene's own colors are unfinished or clash, so these are new.")
    return _report(scene, loaded, outcome, outlines)


def _report(
    scene: MapScene,
    loaded: LoadedMap,
    outcome: Outcome[Coloring],
    outlines: Outlines | None,
    **writing: Any,
) -> Report:
    regions, constraints = loaded.regions, scene.constraints
    borders = borders_of(loaded.graph)
    fields: dict[str, Any] = {"regions": len(loaded.graph), "borders": borders}
    if isinstance(outcome, Impossible):
        fields["witness"] = _witness_fields(loaded, outcome.witness)
        outcome = Impossible(fields["witness"]["reason"])
    coloring = answer_in(outcome)
    if coloring is None:
        reason = "" if isinstance(outcome, Solved) else outcome.reason
        return Report(outcome, lambda: reason + "\n", lambda: fields, lambda: scene)

    colors = list(coloring.colors)
    size = f"{counted(len(colors), loaded.noun)} with {counted(len(borders), 'border')}"
    note(
        f"{size}, in {counted(coloring.color_count, 'color')}.",
        *_proof(loaded, constraints, coloring),
    )
    fields |= {"colors": colors, "color_count": coloring.color_count}
    fields |= {
        "lower_bound": coloring.lower_bound,
        "witness": _witness_fields(loaded, coloring.witness),
    }
    if constraints.balance:
        shares = shares_of(regions, colors, constraints)
        fields |= {"shares": shares, "spread": max(shares, default=0) - min(shares, default=0)}
        note(describe_shares(shares, constraints.balance))

    def write(ending: str) -> Iterable[str]:
        if outlines is None:
            return export(loaded, colors, ending, **writing)
        caption = f"A map in {counted(coloring.color_count, 'color')}. {loaded.credit}".strip()
        return [map_svg(regions, outlines, colors, scene.palette, caption)]

    return Report(
        outcome,
        text=lambda: "".join(f"{color}\n" for color in colors),
        fields=lambda: fields,
        scene=lambda: replace(scene, colors=colors),
        formats={ending: partial(write, ending) for ending in ENDINGS},
    )


def _proof(loaded: LoadedMap, constraints: Constraints, coloring: Coloring) -> list[str]:
    """Why no fewer colors, when that was asked or when the map got more than four unasked."""
    if not constraints.minimum and coloring.color_count <= (constraints.most or 4):
        return []
    why = (
        [describe_witness(loaded.regions, coloring.witness, loaded.noun)]
        if coloring.witness
        else []
    )
    return [describe_bounds(coloring.color_count, coloring.lower_bound), *why]


def _witness_fields(loaded: LoadedMap, witness: Witness | None) -> dict[str, Any] | None:
    if witness is None:
        return None
    return {**vars(witness), "reason": describe_witness(loaded.regions, witness, loaded.noun)}
