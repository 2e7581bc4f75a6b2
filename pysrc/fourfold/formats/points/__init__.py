"""Points files, as people save them.

layers       shapefiles, GeoPackages and zip files
structured   JSON and GeoJSON
lines        comments and cells
records      what programs print: pairs in brackets, and x=1 y=2
dialect      the separator, the header, and where the rows begin
columns      which two columns are x and y, and whether they are degrees
spelling     decimal commas, thousands, and POINT (1 2)
table        the rows, a block at a time
digits       which decimals a float would round
rows         tables of words, and rows that look like comments
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from fourfold.core import InputError, Search, finish
from fourfold.core.errors import quoted
from fourfold.formats.files import PACKED, SHAPEFILE, SIDECARS, SQLITE, ZIP
from fourfold.formats.points.columns import PointsFile, UnclearColumns
from fourfold.formats.points.structured import is_json, read_structured
from fourfold.formats.points.table import read_table
from fourfold.formats.text import decode
from fourfold.geometry.numbers import Portable, exact, spelled
from fourfold.geometry.points import Points

__all__ = [
    "PointsFile",
    "UnclearColumns",
    "points_text",
    "read_points",
    "read_points_file",
    "reading_points",
    "write_points",
]
CHUNK = 10_000


def read_points_file(
    text: str, columns: Sequence[str] | None = None, flat: bool = False
) -> PointsFile:
    """The points of a text. `columns` gives x and y by header, or by number from 1.

    With `flat`, they lie on a plane whatever the file says.

    >>> read_points_file("name;Y;X\\noak;2,5;1").points[0]
    (1, Fraction(5, 2))
    """
    return finish(reading_points(text, columns, flat))


def points_text(name: str, data: bytes, sidecars: Mapping[str, bytes] = {}) -> str:
    """A file's text, or for a shapefile, a GeoPackage or a zip file the text that stands for it."""
    if not (data.startswith((SHAPEFILE, SQLITE, *ZIP)) or name.lower().endswith(SIDECARS)):
        return decode(data, name)
    from fourfold.formats.maps.reading import file_text  # a table is read sooner without it

    return file_text(name, data, sidecars)


def reading_points(
    text: str, columns: Sequence[str] | None = None, flat: bool = False, layer: str | None = None
) -> Search[PointsFile]:
    """`read_points_file` as a search, which can be stopped between two blocks of rows."""
    if text.startswith(PACKED):
        from fourfold.formats.points.layers import read_packed

        if columns:
            raise InputError("this file's points are shapes, so it has no columns to choose")
        file = yield from read_packed(text, layer, flat)
    elif layer is not None:
        raise InputError(f"there is no layer {quoted(layer)}: this file has no layers")
    else:
        file = yield from (read_structured if is_json(text) else read_table)(text, columns, flat)
    if len(file.points):
        return file
    return replace(file, notes=(*file.notes, "The file holds no points."))


def read_points(text: str) -> Points:
    """The points of a text, without the notes."""
    return read_points_file(text, flat=True).points


def write_points(points: Points, as_csv: bool, degrees: bool = False) -> Iterator[str]:
    """Lines of `x y`, or CSV with a header, in chunks. A header says that they are degrees."""
    gap = "," if as_csv else " "
    if degrees:
        yield f"lon{gap}lat\n"
    elif as_csv:
        yield "x,y\n"
    for start in range(0, len(points), CHUNK):
        lines = []
        for index, floats in enumerate(points.xy[start : start + CHUNK].tolist(), start):
            x, y = points.long.get(index, floats)
            lines.append(f"{_plain(x)}{gap}{_plain(y)}")
        yield "\n".join(lines) + "\n"


def _plain(value: Portable) -> str:
    text = str(value)
    return spelled(exact(value)) if "e" in text else text.removesuffix(".0")
