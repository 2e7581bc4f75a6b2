"""The tile list: a header, a count, and for each tile its perimeter and its neighbors."""

from collections.abc import Iterable, Iterator
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from fourfold.core import InputError, limits, whole_number
from fourfold.core.errors import quoted
from fourfold.core.words import at, counted
from fourfold.formats.maps.crs import flat_members
from fourfold.formats.maps.geometries import polygon_geometry
from fourfold.formats.maps.layer import Layer, feature, feature_collection
from fourfold.formats.text import split_lines
from fourfold.geometry.graphs import Graph, graph_of
from fourfold.geometry.numbers import TOO_LARGE, spelled
from fourfold.geometry.outlines import Floats, Outlines
from fourfold.geometry.rectangle import Rectangle
from fourfold.geometry.sphere.walls import bridged, loops

IN_DEGREES = " (longitude and latitude)"
"""How the header ends if the tiles are on the globe."""


def read_tile_list(text: str) -> Layer:
    """The map of a tile list. The neighbor lines, not the perimeters, say who borders whom."""
    lines = [*split_lines(text.rstrip()), ""]  # the last tile's empty neighbor line may be missing
    with at("line 2"):
        words = lines[1].split() or [""]
        count = whole_number(integer(words[0]), "the number of tiles", 1, limits.REGIONS)
    rings, pairs, row = [], [], 2
    for tile in range(count):
        while row < len(lines) and not lines[row].strip():
            row += 1
        if row >= len(lines):
            raise InputError(f"line {len(lines)}: the file ends after {tile:,} of {count:,} tiles")
        with at(f"line {row + 1}"):
            rings.append([_perimeter(lines[row], tile)])
        with at(f"line {row + 2}"):
            for word in lines[row + 1].split():
                name = f"a neighbor of tile {tile}"
                pairs.append((tile, whole_number(integer(word), name, 0, count - 1)))
        row += 2
    for extra in range(row, len(lines)):
        if lines[extra].strip():
            raise InputError(f"line {extra + 1}: line 2 promised only {counted(count, 'tile')}")
    degrees = lines[0].rstrip().endswith(IN_DEGREES)
    outlines = Outlines.of(unbridged(ring, degrees) for (ring,) in rings)
    return Layer(
        count=count,
        outlines=outlines,
        names=("",) * count,
        ids=("",) * count,
        collection=lambda: feature_collection(
            (feature(polygon_geometry(tile, degrees), {}) for tile in outlines),
            {} if degrees else flat_members(outlines),
        ),
        stated=graph_of(count, pairs),
        geographic=degrees,
        y_up=degrees,
        notes=_notes(pairs),
    )


def unbridged(perimeter: Floats, degrees: bool) -> list[Floats]:
    """The rings of a tile. On a plane, a perimeter with no bridge stays as it was written."""
    corners = _corners(perimeter)
    rings = loops(corners) if degrees or len(set(corners)) < len(corners) else []
    is_parted = degrees or len(rings) > 1 or not corners
    return [np.array(ring, dtype=np.float64) for ring in rings] if is_parted else [perimeter]


def integer(word: str) -> int | str:
    """The word as an int if it is one; if not, as it was, for a message to show."""
    try:
        return int(word)
    except ValueError:
        return word


def _perimeter(line: str, tile: int) -> Floats:
    try:
        ring = np.array([float(word) for word in line.split()], dtype=np.float64).reshape(-1, 2)
        if np.abs(ring).max() < TOO_LARGE:
            return ring
    except ValueError:
        pass
    raise InputError(f"the perimeter of tile {tile} must be x y pairs, not {quoted(line.strip())}")


def _notes(pairs: list[tuple[int, int]]) -> tuple[str, ...]:
    listed = set(pairs)
    notes = []
    if loops := sum(a == b for a, b in listed):
        notes.append(f"Skipped {counted(loops, 'border')} of a tile with itself.")
    if one_way := sum((b, a) not in listed for a, b in listed):
        notes.append(f"Kept {counted(one_way, 'border')} that only one of the two tiles lists.")
    return tuple(notes)


class Tiles(Protocol):
    """What a tile list holds of a map. With a `projection`, the map is on the globe."""

    @property
    def neighbors(self) -> Graph: ...
    @property
    def outlines(self) -> Outlines | None: ...
    @property
    def projection(self) -> str | None: ...


def write_tile_list(header: str, window: Rectangle, tiles: Tiles) -> str:
    """The text of a map of tiles."""
    assert tiles.outlines is not None
    bounds, degrees = map(spelled, window.bounds), bool(tiles.projection)
    return "".join(tile_lines(header, bounds, tiles.outlines, tiles.neighbors, degrees))


def tile_lines(
    header: str, bounds: Iterable[str], outlines: Outlines, graph: Graph, degrees: bool
) -> Iterator[str]:
    """The lines of a tile list. Bridges of no width make a tile's rings one perimeter."""
    x0, y0, x1, y1 = bounds
    yield " ".join(header.splitlines()) + IN_DEGREES * degrees + "\n"
    yield f"{len(graph)} {x0} {x1} {y0} {y1}\n"
    for rings, neighbors in zip(outlines, graph, strict=True):
        rings = rings or [np.zeros((1, 2))]  # a tile with no area still takes a line
        ring = rings[0] if len(rings) == 1 else np.array(bridged([*map(_corners, rings)]))
        for numbers in (ring.ravel().tolist(), neighbors):
            yield " ".join([repr(number).removesuffix(".0") for number in numbers]) + "\n"


def _corners(ring: ArrayLike) -> list[tuple[float, float]]:
    return [(x, y) for x, y in np.asarray(ring).tolist()]
