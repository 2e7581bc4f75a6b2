"""The field that a user chooses: for names, for owners, or for earlier colors."""

import unicodedata
from collections.abc import Sequence
from numbers import Real
from typing import Any

from fourfold.core import InputError
from fourfold.core.errors import quoted
from fourfold.formats.maps.layer import Layer, label_of

MOST_LISTED = 200


def fields_of(layer: Layer) -> tuple[str, ...]:
    """The properties, and then `id` for the regions' own IDs, or `name` for a graph's nodes."""
    own = "name" if layer.outlines is None else "id"
    is_taken = own in map(str.casefold, layer.properties)
    return (*layer.properties, own) if any(layer.ids) and not is_taken else layer.properties


def field_named(fields: Sequence[str], wanted: str) -> str:
    """The field that is meant. Letter case matters only where it tells two fields apart.

    >>> field_named(["NAME", "pop"], "name")
    'NAME'
    """
    if wanted in fields:
        return wanted
    alike = [field for field in fields if _loosely(field) == _loosely(wanted)]
    if len(alike) == 1:
        return alike[0]
    listed = ", ".join(map(quoted, fields[:MOST_LISTED])) + ", …" * (len(fields) > MOST_LISTED)
    there = f"the fields are {listed}" if fields else "this file has no fields"
    raise InputError(f"there is no field {quoted(wanted)}: {there}")


def _loosely(field: str) -> str:
    return unicodedata.normalize("NFC", field).strip().casefold()


def values_of(layer: Layer, wanted: str) -> tuple[str, ...]:
    """Each region's value of a field, as text."""
    field = field_named(fields_of(layer), wanted)
    return tuple(map(field_text, layer.column(field))) if field in layer.properties else layer.ids


def field_text(value: Any) -> str:
    """A value on one line, in one spelling. It is empty if it is missing.

    >>> [field_text(value) for value in (" Spain ", 7.0, 0, None, float("nan"))]
    ['Spain', '7', '0', '', '']
    """
    if not isinstance(value, str | Real):
        value = "" if value is None or str(value) in ("<NA>", "NaT") else str(value)
    return unicodedata.normalize("NFC", label_of(value))
