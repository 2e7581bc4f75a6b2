"""The sites that a map is made from, as a scene saves them."""

import json
from dataclasses import dataclass
from typing import Any

from fourfold.core import InputError, limits
from fourfold.core.fields import (
    Document,
    Fields,
    of_type,
    read_flag,
    read_list,
    read_text,
    whole_numbers,
)
from fourfold.core.words import at
from fourfold.formats.jsontext import read_json
from fourfold.formats.maps.cells import Record
from fourfold.formats.maps.verbatim import spell
from fourfold.formats.pointfields import read_points, write_points, write_window
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle, as_window
from fourfold.maps.sites.ground import ground_window

read_object = of_type(dict, "a JSON object")


@dataclass(frozen=True)
class Sites:
    """A map of merged Voronoi cells: the sites, and the tile that each belongs to.

    Sites from a file keep its `crs` member and a record each. One added later has no record.
    """

    window: Rectangle
    sites: Points
    tile_of: list[int]
    y_up: bool = False
    degrees: bool = False
    crs: Any = None
    records: list[Record | None] | None = None

    @classmethod
    def read(cls, fields: Fields) -> "Sites":
        """The sites of a document."""
        window, sites = fields.required("window", as_window), fields.required("sites", read_points)
        if degrees := fields.optional("degrees", read_flag, False):
            with at('field "degrees"'):
                window = ground_window(sites, window)
        return cls(
            window=window,
            sites=sites,
            tile_of=fields.required("tiles", whole_numbers(-1, limits.SITES)),
            y_up=fields.optional("y_up", read_flag, False),
            degrees=degrees,
            crs=fields.optional("crs", lambda crs: json.loads(spell(crs)), None),
            records=fields.optional("properties", lambda v: _read_records(v, len(sites)), None),
        )

    def write(self) -> Document:
        """The source's fields."""
        window, sites = write_window(self.window), write_points(self.sites)
        fields = {"window": window, "y_up": self.y_up, "sites": sites, "tiles": self.tile_of}
        records = self.records and [record and list(record) for record in self.records]
        more = {"degrees": self.degrees, "crs": self.crs, "properties": records}
        return fields | {name: value for name, value in more.items() if value}


def _read_records(value: Any, sites: int) -> list[Record | None]:
    if len(read_list(value)) != sites:
        raise InputError(f"has {len(value):,} entries for {sites:,} sites")
    return [
        None if entry is None else _read_record(entry, site) for site, entry in enumerate(value)
    ]


def _read_record(entry: Any, site: int) -> Record:
    with at(f"site {site}"):
        if len(read_list(entry)) != 2:
            raise InputError("must be its rows, and its properties as text")
        read_object(read_json(read_text(entry[1]), float))
        return Record(whole_numbers(0, limits.LINES)(entry[0]), entry[1])
