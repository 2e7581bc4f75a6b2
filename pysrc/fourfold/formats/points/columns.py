"""Which two columns are x and y, whether they are degrees, and what the others say of a point."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from fourfold.core import InputError
from fourfold.core.errors import quoted
from fourfold.geometry.points import FLOAT_DIGITS, Points

LONGITUDE = "longitude lon long lng longitud longitudine längengrad"
LATITUDE = "latitude lat latitud latitudine breitengrad"
AXES = (
    ("x", "y"),
    ("easting eastings east", "northing northings north"),
    (LONGITUDE, LATITUDE),
)
UNIT = re.compile(r"\s?[(\[][^()\[\]]*[)\]]")
WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")
INDEX_NAMES = ("", "unnamed: 0")  # what R and pandas call the column of row names
ID_NAMES = (*INDEX_NAMES, "id", "fid", "objectid", "index", "no", "nr")
WGS_84 = re.compile(r"wgs[ _]?84|4326", re.IGNORECASE)
FUSED = re.compile(r"^(x|y)(?=coord|pos|val)", re.IGNORECASE)
NUMERAL = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?", re.ASCII)
RANGES = (("longitude", 360), ("latitude", 90))  # some files count longitude from 0 to 360


@dataclass(frozen=True)
class PointsFile:
    """The points of a file, what was skipped, and the columns that could be and were chosen.

    `degrees` says that x is longitude and y latitude, and `crs` is the file's GeoJSON member of
    that name. Point `i` comes from row `rows[i]`, where the file's rows or features count from 0,
    skipped ones too. `properties(row)` is what else that row holds. `layer` is the one chosen from
    `layers`. A shapefile or a GeoPackage has features too, and so counts as `is_geojson`.
    """

    points: Points
    notes: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    chosen: tuple[str, str] | None = None
    is_geojson: bool = False
    degrees: bool = False
    crs: Any = None
    layer: str | None = None
    layers: tuple[str, ...] = ()
    rows: Sequence[int] = field(default=(), repr=False, compare=False)
    properties: Callable[[int], dict[str, Any]] = field(
        default=lambda _: {}, repr=False, compare=False
    )

    @property
    def y_up(self) -> bool:
        """Whether y is known to point north, and so should be drawn upward."""
        northward = " ".join(y_names for _, y_names in AXES[1:])
        if self.is_geojson or not self.chosen:
            return self.is_geojson
        is_wkt = self.chosen[0] == self.chosen[1]
        return is_wkt or bool(_named(self.chosen[1:], northward))


class UnclearColumns(InputError):  # noqa: N818
    """A guess at x and y would be unsafe."""

    def __init__(self, columns: Sequence[str], cause: str = "it is unclear which are x and y"):
        self.columns = tuple(columns)
        super().__init__(
            f"the columns are {_listed(columns)}, and {cause};"
            " choose two (--columns X Y in the command)"
        )


def _listed(columns: Sequence[str]) -> str:
    shown = [name if name.isdecimal() and len(name) < 9 else quoted(name) for name in columns[:20]]
    return ", ".join(shown) + (", …" if len(columns) > 20 else "")


def labels_of(header: Sequence[str], width: int) -> tuple[str, ...]:
    """What to call each column: its header, or its number if that is empty or repeated."""
    names = [*header, *[""] * (width - len(header))]
    folded = [name.casefold() for name in names]
    numbers = [f"({n})" if str(n) in folded else str(n) for n in range(1, len(names) + 1)]
    return tuple(
        name if name and folded.count(name.casefold()) == 1 else number
        for number, name in zip(numbers, names)
    )


def _words(name: str) -> list[str]:
    """The words of a header, without its unit: "decimalLatitude (°)" has two."""
    return [word.lower() for word in WORD.findall(FUSED.sub(r"\1 ", UNIT.sub("", name)))]


def _named(header: Sequence[str], names: str) -> list[int]:
    """The columns with one of these names, or failing that with one among their words."""
    wanted, words = names.split(), [_words(name) for name in header]
    whole = [i for i, own in enumerate(words) if len(own) == 1 and own[0] in wanted]
    return whole or [i for i, own in enumerate(words) if any(word in wanted for word in own)]


def named_pairs(header: Sequence[str]) -> list[tuple[int, int]]:
    """Pairs of columns that the header calls x and y, or the like. Two of a kind is plenty."""
    return [
        (x, y)
        for x_names, y_names in AXES
        for x in _named(header, x_names)[:2]
        for y in _named(header, y_names)[:2]
        if x != y
    ]


def names_degrees(x: str, y: str) -> bool:
    """Whether two headers say longitude and latitude.

    >>> names_degrees("pickup_lng", "Latitude (°)"), names_degrees("X_WGS84", "Y_WGS84")
    (True, True)
    """
    if _named([x], "x") and _named([y], "y") and WGS_84.search(x) and WGS_84.search(y):
        return True
    return x != y and bool(_named([x], LONGITUDE) and _named([y], LATITUDE))


def choose_columns(
    header: Sequence[str],
    width: int,
    numeric: Sequence[int],
    wanted: Sequence[str] | None,
    geometries: Sequence[int] = (),
) -> tuple[int, int]:
    """The columns of x and y: those wanted, those so named, or the only two with numbers.

    A column of geometries serves as both, and goes before numbers with other names.
    """
    labels = labels_of(header, width)
    if wanted is not None:
        x, y = _find_both(labels, wanted)
        if x == y and x not in geometries:
            raise UnclearColumns(labels, "x and y cannot be the same one")
        return x, y
    pairs = named_pairs(header)
    if plain := [(x, y) for x, y in pairs if (header[x] + header[y]).lower() == "xy"]:
        pairs = plain
    pairs = pairs or [(column, column) for column in geometries]
    if len(pairs) == 1:
        return pairs[0]
    if header and header[0].lower() in INDEX_NAMES:
        numeric = [column for column in numeric if column]
    if pairs or (len(numeric) != 2 and width > 2):
        raise UnclearColumns(labels)
    x, y = numeric if len(numeric) == 2 else (0, 1)
    for x_names, y_names in AXES:
        if set(_named(header, x_names)) - {x} or set(_named(header, y_names)) - {y}:
            raise UnclearColumns(labels)
    if x < len(header) and header[x].lower() in ID_NAMES:
        raise UnclearColumns(labels)
    return x, y


def _find_both(labels: Sequence[str], wanted: Sequence[str]) -> tuple[int, int]:
    if isinstance(wanted, str) or len(wanted) != 2:
        raise InputError(f"columns must be two names or numbers, not {quoted(wanted)}")
    places = {str(number): number - 1 for number in range(1, len(labels) + 1)}
    places |= {label.casefold(): index for index, label in enumerate(labels)}
    keys = [str(name).strip().casefold() for name in wanted]
    for name, key in zip(wanted, keys):
        if key not in places:
            raise UnclearColumns(labels, f"none is {quoted(name)}")
    return places[keys[0]], places[keys[1]]


def choice_notes(labels: Sequence[str], x: int, y: int) -> list[str]:
    """A sentence on the columns used, unless there was nothing to choose."""
    if (len(labels), x, y) == (2, 0, 1):
        return []
    if x == y:
        return [f"Took the points from column {_listed([labels[x]])}."]
    return [f"Took x from column {_listed([labels[x]])} and y from column {_listed([labels[y]])}."]


class Properties:
    """The other cells of a row, by their columns' labels. No row is cut until one is asked for."""

    def __init__(self, labels: dict[int, str], rows: Callable[[], Iterable[list[str]]]) -> None:
        self._labels, self._rows = labels, rows

    def __call__(self, row: int) -> dict[str, Any]:
        return {label: values[row] for label, values in self._columns.items()}

    @cached_property
    def _columns(self) -> dict[str, list[Any]]:
        rows = list(self._rows()) if self._labels else []
        return {
            label: values_of([row[column] if column < len(row) else "" for row in rows])
            for column, label in self._labels.items()
        }


def values_of(cells: Sequence[str]) -> list[Any]:
    """A column as numbers if that loses nothing, and else as text. An empty cell is None.

    >>> values_of(["7", "", "2.5"]), values_of(["00123", "45678"])
    ([7, None, 2.5], ['00123', '45678'])
    """
    filled = set(cells) - {""}
    if all(NUMERAL.fullmatch(cell) and len(cell) <= FLOAT_DIGITS for cell in filled):
        numbers = {cell: float(cell) if "." in cell else int(cell) for cell in filled}
        if len(set(numbers.values())) == len(numbers):  # sections 1.1 and 1.10 are not the same
            return [numbers.get(cell) for cell in cells]
    return [cell or None for cell in cells]


def are_degrees(points: Points, crs: Any) -> bool:
    """What a GeoJSON "crs" member says or, failing that, whether all points are in range."""
    if crs:
        from fourfold.formats.maps.crs import crs_name, is_geographic  # seldom needed

        if (said := is_geographic(crs_name({"crs": crs}))) is not None:
            return said
    return bool((np.abs(points.xy) <= (180, 90)).all())


def require_on_globe(points: Points, place_of: Callable[[int], str], otherwise: str = "") -> None:
    """Refuse the first point that is said to be in degrees and cannot be."""
    beyond = np.argwhere(np.abs(points.xy) > [most for _, most in RANGES])
    if len(beyond):
        point, axis = beyond[0].tolist()
        name, most = RANGES[axis]
        raise InputError(
            f"{place_of(point)}: a {name} lies from -{most} to {most}, and this one is"
            f" {points.xy[point, axis]:.12g}; correct it, see whether longitude and latitude are"
            f" swapped, or take the numbers as a plane: {otherwise}use --flat in the command"
        )
