"""How a file spells its numbers: 1234.5, 1234,5, 1,234.5 or 1.234,5.

GIS programs spell a whole point in one cell, as well-known text: `POINT (10 20)`.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from fourfold.core import InputError
from fourfold.core.errors import quoted
from fourfold.geometry.numbers import exact

OTHER = {".": ",", ",": "."}
NAMES = {".": "point", ",": "comma"}
GAPS = {mark: str.maketrans(mark, ".", OTHER[mark] + " '’") for mark in OTHER}
SYSTEM = r"(?:SRID=\d++;)?"
POINT = re.compile(
    rf"{SYSTEM}POINT ?(?:ZM?|M)? ?\( *+([^\s(),]++) ++([^\s(),]++)[^(),]*+\)", re.IGNORECASE
)
OTHER_GEOMETRY = re.compile(
    rf"{SYSTEM}(?:MULTI)?(?:POINT|LINESTRING|POLYGON) ?(?:ZM?|M)? ?"
    r"(?:EMPTY|\([( ]*+[-+.\d]++ [-+.\de ,()]*+(?<=\)))",
    re.IGNORECASE,
)


def _plain(mark: str) -> re.Pattern[str]:
    return re.compile(rf"[-+]?(?:\d+(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?", re.ASCII)


def _grouped(mark: str, gaps: str) -> re.Pattern[str]:
    return re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:[{gaps}]\d{{3}})+(?:[{mark}]\d+)?", re.ASCII)


PLAIN = {mark: _plain(mark) for mark in OTHER}
GROUPED = {mark: _grouped(mark, OTHER[mark] + " '’") for mark in OTHER}


def marks_of(cell: str) -> list[str]:
    """The decimal marks with which the cell is a number.

    >>> marks_of("1,5"), marks_of("1,234"), marks_of("oak")
    ([','], ['.', ','], [])
    """
    return [mark for mark in OTHER if PLAIN[mark].fullmatch(cell) or GROUPED[mark].fullmatch(cell)]


def is_number(cell: str) -> bool:
    return bool(marks_of(cell)) and not cell.endswith(",")


@dataclass(frozen=True)
class Spelling:
    """The decimal mark, and whether the other mark is known to group thousands."""

    mark: str = "."
    groups: bool = False

    def plain(self, cell: str, name: str) -> str:
        """The cell as Python would spell it, once it is seen to be a number in range."""
        if not PLAIN[self.mark].fullmatch(cell):
            self._check_grouped(cell, name)
        text = cell.translate(GAPS[self.mark])
        if len(text) > 30 or "e" in text or "E" in text:
            exact(text, name)
        return text

    def _check_grouped(self, cell: str, name: str) -> None:
        marks, other = marks_of(cell), OTHER[self.mark]
        if not cell:
            raise InputError(f"{name} is missing")
        if not is_number(cell):
            raise InputError(f"{name} must be a finite number, not {quoted(cell)}")
        if self.mark not in marks:
            raise InputError(
                f"{name} is {quoted(cell)}, but other numbers have a decimal {NAMES[self.mark]};"
                " use one decimal mark throughout"
            )
        if other in cell and other in marks and not self.groups:
            raise InputError(f"{name} {two_meanings(cell, other)}")


def two_meanings(cell: str, mark: str) -> str:
    """The complaint about a number whose mark may group thousands."""
    return (
        f"{quoted(cell)} could mean {cell.replace(mark, '')} or {cell.replace(mark, '.')};"
        " save the numbers with decimal points and no thousands separator"
    )


def may_group_thousands(cells: Collection[str]) -> list[str]:
    """The cells such as 1.300, unless another shows that points do not group thousands.

    >>> may_group_thousands(["1.300", "77"]), may_group_thousands(["1.300", "7.5"])
    (['1.300'], [])
    """
    longer = [cell for cell in cells if not re.fullmatch(r"[-+]?\d{1,3}", cell)]
    return longer if all("." in cell and len(marks_of(cell)) == 2 for cell in longer) else []


def spelling_of(cells: Iterable[str], separator: str, enough: int) -> Spelling:
    """What the cells show of their spelling. Past `enough`, look only for the mark."""
    mark, groups, has_comma = "", False, False
    for count, cell in enumerate(cells):
        marks = marks_of(cell)
        has_comma |= "," in cell
        if len(marks) == 1:
            mark = mark or marks[0]
            groups |= marks == [mark] and OTHER[mark] in cell
        if mark and count >= enough:
            break
    # Spreadsheets separate by semicolons just where the comma is the decimal mark.
    return Spelling(mark or ("," if has_comma and separator == ";" else "."), groups)


def is_geometry(cell: str) -> bool:
    return bool(POINT.fullmatch(cell) or OTHER_GEOMETRY.fullmatch(cell))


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
