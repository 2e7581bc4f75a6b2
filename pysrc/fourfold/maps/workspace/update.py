"""What passes between the Map tab and its workspace."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from fourfold.core.wire import Floats, Ints
from fourfold.formats.pointfields import PointsUpdate
from fourfold.maps.draw.labels import Box, Caption, Label
from fourfold.maps.regions import Inferred


class FlatRegions(TypedDict):
    """The arrays of `Outlines`. Region i borders `neighbors[starts[i]:starts[i + 1]]`."""

    xy: Floats
    ring_starts: Ints
    region_starts: Ints
    neighbors: Ints
    starts: Ints


class About(TypedDict):
    """What the panel tells of a map."""

    names: Sequence[str]
    credit: str
    nodes: bool  # it is a bare graph
    layer: NotRequired[str | None]
    layers: NotRequired[Sequence[str]]
    surveyed: NotRequired[bool]  # its borders were found from its outlines
    fields: NotRequired[Sequence[str]]  # of a map from a file
    owners: NotRequired[Sequence[str]]


class MapUpdate(PointsUpdate, total=False):
    """What changed in the picture of a map."""

    regions: FlatRegions
    bounds: Box
    up: bool
    about: About
    inferred: list[Inferred]
    labels: tuple[list[Label], Box] | None  # with their bounds
    captions: tuple[list[Caption], Box] | None
    count: int  # of the tiles, after an edit of the sites
    reshaped: list[tuple[int, list[list[float]], list[int]]]  # a tile, its rings and its neighbors
    colors: Ints
    recolored: list[tuple[int, int]]  # a region and its color
    pins: list[tuple[int, int]]
    fills: list[str]
    color_names: list[str]
    links: bool
    witness: Sequence[int]
    clashes: Sequence[tuple[int, int]]


class MapShown(TypedDict, total=False):
    """What is on the screen and in no scene. `colors` are those of the player's step."""

    words: list[str]
    witness: list[int]
    clashes: list[tuple[int, int]]
    patterns: list[str]
    inferred: bool
    numbered: bool
    colors: list[int]
