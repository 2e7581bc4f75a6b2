"""Points files, as people save them.

structured   JSON and GeoJSON
lines        comments, brackets and cells
layout       the separator, the header, and where the rows begin
columns      which two columns are x and y
spelling     decimal commas and thousands
table        the rows, a block at a time
digits       which decimals a float would round
"""

from collections.abc import Sequence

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
    return read_structured(text, columns) if is_json(text) else read_table(text, columns)


def read_points(text: str) -> Points:
    """The points of a text, without the notes."""
    return read_points_file(text).points
