"""A map that was made from sites, as a layer whose features keep their sites' properties."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import Any

from fourfold.formats.jsontext import Json
from fourfold.formats.maps.crs import crs_name, flat_members
from fourfold.formats.maps.geometries import polygon_geometry
from fourfold.formats.maps.layer import Layer, feature, feature_collection, labels_of_features
from fourfold.formats.records import SiteRecord
from fourfold.geometry.outlines import Outlines


def free_name(name: str, taken: Collection[str]) -> str:
    """A name for a property of ours, which leaves the user's own alone.

    >>> free_name("color", ["name"]), free_name("color", ["color", "color_2"])
    ('color', 'color_3')
    """
    if name not in taken:
        return name
    return next(other for n in count(2) if (other := f"{name}_{n}") not in taken)


def tile_properties(records: Sequence[SiteRecord | None], tile_of: Sequence[int]) -> list[Json]:
    """For each tile, the properties of its first row, and `rows`: those of all its sites."""
    groups: list[list[SiteRecord]] = [[] for _ in range(max(tile_of) + 1)]
    for record, tile in zip(records, tile_of, strict=True):
        if record and tile >= 0:
            groups[tile].append(record)
    tables = [min(group).table if group else {} for group in groups]
    name = free_name("rows", {name for table in tables for name in table})
    return [
        {**table, name: sorted(row for record in group for row in record.rows)}
        for table, group in zip(tables, groups, strict=True)
    ]


def cell_layer(outlines: Outlines, properties: list[Json], degrees: bool, crs: Any) -> Layer:
    """The layer of tiles with these outlines. `crs` is the member that the sites' file had."""
    labels = labels_of_features([feature(None, table) for table in properties])
    members = {"crs": crs} if crs else {} if degrees else flat_members(outlines)

    def features() -> Iterator[Json]:
        for rings, table in zip(outlines, properties, strict=True):
            passes = degrees and any(abs(ring[:, 0]).max() > 180 for ring in rings)
            yield feature(polygon_geometry(rings, geographic=passes), table)

    return Layer(
        count=len(properties),
        outlines=outlines,
        collection=lambda: feature_collection(features(), members),
        crs=crs_name(members),
        geographic=degrees,
        **labels._asdict(),
    )
