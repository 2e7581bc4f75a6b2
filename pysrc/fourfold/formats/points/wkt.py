"""Cells of well-known text, in which GIS programs save a geometry: `POINT (10 20)`."""

import re
from typing import Any

from fourfold.core import InputError
from fourfold.core.errors import quoted

SYSTEM = r"(?:SRID=\d++;)?"
POINT = re.compile(
    rf"{SYSTEM}POINT ?(?:ZM?|M)? ?\( *+([^\s(),]++) ++([^\s(),]++)[^(),]*+\)", re.IGNORECASE
)
OTHER = re.compile(
    rf"{SYSTEM}(?:MULTI)?(?:POINT|LINESTRING|POLYGON) ?(?:ZM?|M)? ?"
    r"(?:EMPTY|\([( ]*+[-+.\d]++ [-+.\de ,()]*+(?<=\)))",
    re.IGNORECASE,
)


def is_geometry(cell: str) -> bool:
    return bool(POINT.fullmatch(cell) or OTHER.fullmatch(cell))


def crs_of(cell: str) -> dict[str, Any] | None:
    """A GeoJSON "crs" member, if the cell names its system as PostGIS does: `SRID=4326;…`."""
    code = re.match(r"SRID=([1-9]\d*);", cell, re.IGNORECASE)
    return code and {"type": "name", "properties": {"name": f"urn:ogc:def:crs:EPSG::{code[1]}"}}


def coordinates_of(cell: str) -> tuple[str, str]:
    """The x and y of a point, as typed.

    >>> coordinates_of("POINT Z (1.5 2 9)")
    ('1.5', '2')
    """
    if not (point := POINT.fullmatch(cell)):
        raise InputError(f"expected a point such as POINT (1 2), not {quoted(cell)}")
    return point[1], point[2]
