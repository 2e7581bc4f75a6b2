"""What the rows of a points file hold besides the points, as scenes keep it."""

import json
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from fourfold.core import InputError, Progress, Search, limits
from fourfold.core.fields import of_type, read_list, read_text, whole_numbers
from fourfold.core.words import at
from fourfold.formats.jsontext import Json, read_json
from fourfold.formats.maps.verbatim import Typed, spell

if TYPE_CHECKING:
    from fourfold.formats.points import PointsFile

ROWS_PER_STEP = 1024


class SiteRecord(NamedTuple):
    """The rows of a points file that are at one site, and the properties of the first.

    The properties are a JSON object as text, which the page hands back with every digit.
    """

    rows: list[int]
    properties: str

    @property
    def table(self) -> Json:
        """The properties by name."""
        return dict(json.loads(self.properties, parse_float=Typed))


Records: TypeAlias = list[SiteRecord | None]
"""One for each point. A point that was added later has none."""


def records_of(file: "PointsFile") -> Search[Records]:
    """A record for each point, if the points came from rows."""
    records: Records = []
    for index, row in enumerate(map(int, file.rows)):
        records.append(SiteRecord([row], spell(file.properties(row))))
        if index % ROWS_PER_STEP == 0:
            yield Progress("Keeping properties", index / len(file.rows))
    return records


def write_records(records: Records | None) -> list[list[Any] | None]:
    """The records for a document."""
    return [list(record) if record else None for record in records or ()]


def read_records(value: Any, sites: int) -> Records:
    """The records of a document that has so many points."""
    if len(read_list(value)) != sites:
        raise InputError(f"has {len(value):,} entries for {sites:,} sites")
    return [
        None if entry is None else _read_record(entry, site) for site, entry in enumerate(value)
    ]


def _read_record(entry: Any, site: int) -> SiteRecord:
    with at(f"site {site}"):
        if len(read_list(entry)) != 2:
            raise InputError("must be its rows, and its properties as text")
        of_type(dict, "a JSON object")(read_json(read_text(entry[1]), float))
        return SiteRecord(whole_numbers(0, limits.LINES)(entry[0]), entry[1])
