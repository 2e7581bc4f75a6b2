"""`fourfold color`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from fourfold.core import Impossible, InputError, Outcome, Solved, answer_in, finish
from fourfold.core.options import changed
from fourfold.core.problem import on_first_use
from fourfold.core.words import counted
from fourfold.formats.jsontext import whole_rows
from fourfold.geometry.graphs import border_tables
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
from fourfold.maps.export import FORMATS, export, renamings, site_spots
from fourfold.maps.scene import Constraints, Looks, MapScene
from fourfold.maps.solve import Coloring, Witness
from fourfold.maps.sources import LoadedMap
from fourfold.terminal.options import flags
from fourfold.terminal.output import (
    Output,
    Report,
    note,
    solving,
    stopped_early,
    trace_lesson,
    trace_option,
)

if TYPE_CHECKING:
    from fourfold.maps import lesson
    from fourfold.maps.command import keeping
    from fourfold.maps.draw import printing, svg
    from fourfold.maps.keeping import changes
else:
    keeping, changes = on_first_use("fourfold.maps", "command.keeping keeping.changes")
    lesson, printing, svg = on_first_use("fourfold.maps", "lesson draw.printing draw.svg")

ENDINGS = (".svg", *FORMATS)


@click.command()
@click.argument("path", metavar="FILE")
@flags(Constraints)
@map_options
@click.option("--seed", type=int, default=0, metavar="S", help="Another seed, another coloring.")
@click.option("--keep", metavar="FILE", help="Change as few as possible of this result's colors.")
@click.option("--keep-field", metavar="FIELD", help="The colors to keep, there or in the map.")
@click.option("--match", metavar="FIELD", help="Know regions again by this.  [default: name or ID]")
@flags(Looks)
@click.option(
    "--property", "property_name", default="color", metavar="NAME", help="For .geojson and .gpkg."
)
@click.option("--overwrite", is_flag=True, help="Replace that property if the map has it.")
@trace_option
@solving
def color(output: Output, path: str, **options: Any) -> Report:
    """Color the map in FILE so that no two neighbors match, and print one color a line.

    FILE is GeoJSON, TopoJSON, a GeoPackage, a shapefile (also zipped), a DIMACS
    graph or a tile list. -o also writes .geojson, .gpkg and .csv.
    """
    output.offer(*ENDINGS)
    loaded, constraints = output.prepare(load_map(path, options))
    looks, preferences = changed(Looks(), options), None
    if options["keep"] or options["keep_field"] or options["match"]:
        preferences, looks = output.prepare(keeping.load_preferences(loaded, looks, options))
    base = _laid_out(output, loaded)
    scene = MapScene(loaded.source, None, constraints, looks)
    if preferences:
        search = changes.search_kept(loaded.regions, constraints, preferences, options["seed"])
        outcome = output.solve(search)
    elif not options["trace"]:
        outcome = output.solve(search_colors(loaded.regions, constraints, options["seed"]))
    elif constraints.balance:
        raise InputError("--trace does not go with --balance, which has no steps to show")
    else:
        chosen_by = click.get_current_context().get_parameter_source("method")
        method = scene.watched if chosen_by is ParameterSource.DEFAULT else constraints.method
        preparing = lesson.MapLesson.prepare(scene, method, loaded, options["seed"])
        outcome = trace_lesson(output, preparing)
    scene = replace(scene, source=replace(loaded.source, name=Path(loaded.source.name).name))
    writing = {name: options[name] for name in ("property_name", "overwrite")}
    report = _report(scene, loaded, outcome, base, **writing)
    return keeping.with_changes(report, loaded, preferences) if preferences else report


def _laid_out(output: Output, loaded: LoadedMap) -> "printing.BaseMap | None":
    """A picture's outlines and labels, if it is wanted. A search may use up the time after."""
    if not (output.file and output.file.suffix.lower() == ".svg"):
        return None
    base = output.prepare(printing.lay_out(loaded.regions))
    note(*base.notes)
    return base


def _picture(
    loaded: LoadedMap, colors: list[int], looks: Looks, base: "printing.BaseMap | None"
) -> str:
    assert base
    if looks.fills and max(colors) >= len(looks.own):
        note(f"The map has colors past your {len(looks.own):,}, so the palette gives the rest.")
    about = svg.Marks(sites=site_spots(loaded)), loaded.noun, loaded.credit
    return finish(printing.print_map(loaded.regions, colors, looks, base, *about))


def report_map(output: Output, scene: MapScene, trace: bool = False) -> Report:
    """Report a scene with its saved colors, or color it if they do not do."""
    output.offer(*ENDINGS)
    loaded, saved, constraints = output.prepare(scene.load())
    scene = replace(scene, source=loaded.source, constraints=constraints)
    if (barred := pins_past_limit(constraints)) is not None:
        return _report(scene, loaded, barred, None)
    base = _laid_out(output, loaded)
    if output.file:
        note(*renamings(loaded, output.file.suffix.lower()))
    if trace:
        outcome = trace_lesson(output, lesson.MapLesson.prepare(scene, scene.watched, loaded))
        return _report(scene, loaded, outcome, base)
    usable = check_coloring(loaded.graph, saved, loaded.regions.owners) and constraints.allow(saved)
    asked = constraints.for_proof() if usable else constraints
    outcome = output.solve(search_colors(loaded.regions, asked))
    if isinstance(outcome, Solved) and usable:
        outcome = Solved(replace(outcome.answer, colors=tuple(saved)))
    elif isinstance(outcome, Solved):
        note("The scene's own colors are unfinished or clash, so these are new.")
    return _report(scene, loaded, outcome, base)


def _report(
    scene: MapScene,
    loaded: LoadedMap,
    outcome: Outcome[Coloring],
    base: "printing.BaseMap | None",
    **writing: Any,
) -> Report:
    regions, constraints = loaded.regions, scene.constraints
    fields: dict[str, Any] = {}

    def all_fields() -> dict[str, Any]:
        borders = whole_rows(border_tables(loaded.graph))
        return {"regions": len(loaded.graph), "borders": borders, **fields}

    if isinstance(outcome, Impossible):
        fields["witness"] = _witness_fields(loaded, outcome.witness)
        outcome = Impossible(fields["witness"]["reason"])
    coloring = answer_in(outcome)
    if coloring is None:
        return replace(stopped_early(outcome), fields=all_fields, scene=lambda: scene)

    colors, borders = list(coloring.colors), sum(map(len, loaded.graph)) // 2
    size = f"{counted(len(colors), loaded.noun)} with {counted(borders, 'border')}"
    note(f"{size}, in {counted(coloring.color_count, 'color')}.")
    fields |= {"colors": colors, "color_count": coloring.color_count}
    fields["lower_bound"] = coloring.lower_bound
    fields["witness"] = _witness_fields(loaded, coloring.witness)
    # Why no fewer colors, when that was asked or when the map got more than four unasked.
    if constraints.minimum or coloring.color_count > (constraints.most or 4):
        note(describe_bounds(coloring.color_count, coloring.lower_bound))
        if coloring.witness:
            note(fields["witness"]["reason"])
    if constraints.balance:
        shares = shares_of(regions, colors, constraints)
        fields |= {"shares": shares, "spread": max(shares, default=0) - min(shares, default=0)}
        note(describe_shares(shares, constraints.balance))
    for name, keys in (("names", regions.names), ("ids", regions.ids)):
        if any(keys):
            fields[name] = keys
    formats = {ending: partial(export, loaded, colors, ending, **writing) for ending in FORMATS}
    return Report(
        outcome,
        text=lambda: "".join(f"{color}\n" for color in colors),
        fields=all_fields,
        scene=lambda: replace(scene, colors=colors),
        formats={**formats, ".svg": partial(_picture, loaded, colors, scene.looks, base)},
    )


def _witness_fields(loaded: LoadedMap, witness: Witness | None) -> dict[str, Any] | None:
    if witness is None:
        return None
    reason = describe_witness(loaded.regions, witness, loaded.noun)
    owners = {"owners": witness.owners} if loaded.regions.owners else {}
    return {"kind": witness.kind, "regions": witness.regions, **owners, "reason": reason}
