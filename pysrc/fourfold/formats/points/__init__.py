"""Points files, as people save them.

structured   JSON and GeoJSON
lines        comments and cells
records      rows that name their values: x=1 y=2
brackets     pairs in brackets, and the code around them
hashes       rows that look like comments
wkt          cells such as POINT (1 2)
layout       the separator, the header, and where the rows begin
columns      which two columns are x and y
spelling     decimal commas and thousands
table        the rows, a block at a time
digits       which decimals a float would round
"""

from collections.abc import Sequence
from dataclasses import replace

from fourfold.formats.points.columns import PointsFile, UnclearColumns
from fourfold.formats.points.structured import is_json, read_structured
from fourfold.formats.points.table import read_table
from fourfold.formats.points.writing import write_points
from fourfold.geometry.points import Points

__all__ = ["PointsFile", "UnclearColumns", "read_points", "read_points_file", "write_points"]


def read_points_file(text: str, columns: Sequence[str] | None = None) -> PointsFile:
    """The points of a text. `columns` gives x and y by header, or by number from 1.

    >>> read_points_file("name;Y;X\\noak;2,5;1").points[0]
    (1, Fraction(5, 2))
    """
    file = read_structured(text, columns) if is_json(text) else read_table(text, columns)
    if len(file.points):
        return file
    return replace(file, notes=(*file.notes, "The file holds no points."))


def read_points(text: str) -> Points:
    """The points of a text, without the notes."""
    return read_points_file(text).points
