"""The scene of the Map tab."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import tee
from typing import Any, ClassVar

from fourfold.core import (
    InputError,
    Search,
    limits,
    whole_number,
)
from fourfold.core.fields import Document, Fields, one_of, read_flag, read_list, whole_numbers
from fourfold.core.scene import Scene
from fourfold.formats.link import deflated
from fourfold.formats.maps.bare import bare_text
from fourfold.formats.palettes import PALETTES
from fourfold.maps.sites.sited import Sites
from fourfold.maps.solve import BLANK, METHODS
from fourfold.maps.sources import (
    LayerMap,
    LoadedMap,
    MapFile,
    Source,
    VoronoiMap,
    build,
    read_source,
)

BALANCES = {"count": "regions", "area": "area"}


@dataclass(frozen=True)
class Constraints:
    """At most so many colors, or the fewest; some pinned; evened out by count or by area."""

    most: int | None = None
    minimum: bool = False
    pins: Mapping[int, int] = field(default_factory=dict)
    balance: str | None = None
    method: str = "kempe"

    def allow(self, colors: Sequence[int]) -> bool:
        """Whether these colors keep the pins and the limit."""
        held = all(colors[region] == color for region, color in self.pins.items())
        return held and (self.most is None or len(set(colors)) <= self.most)


@dataclass(frozen=True)
class MapScene(Scene):
    """A map, its colors and what is wished of them. With no colors at all, it is blank."""

    source: Source
    colors: list[int] | None = None
    constraints: Constraints = field(default_factory=Constraints)
    palette: str = "fourfold"
    links: bool = False  # whether the neighbor graph is drawn
    by_hand: bool = False

    type = "map"
    newer = ("degrees", "crs", "properties", "nodes")
    played: ClassVar = {
        "index": "Index order",
        "most-neighbors": "Most neighbors first",
        "left-to-right": "Left to right",
        "dsatur": "DSATUR: fewest colors left",
        "kempe": "Kempe chains",
    }
    private = ("properties", "file")

    @classmethod
    def read(cls, fields: Fields) -> "MapScene":
        """The scene of a document. Whether its parts agree shows in `load`."""
        constraints = Constraints(
            most=fields.optional("most", read_most, None),
            minimum=fields.optional("minimum", read_flag, False),
            pins=fields.optional("pins", _read_pins, {}),
            balance=fields.optional("balance", one_of(BALANCES), None),
            method=fields.optional("method", one_of(METHODS), "kempe"),
        )
        return cls(
            source=read_source(fields),
            colors=fields.optional("colors", whole_numbers(BLANK, limits.COLORS - 1), None),
            constraints=constraints,
            palette=fields.optional("palette", one_of(PALETTES), "fourfold"),
            by_hand=fields.optional("by_hand", read_flag, False),
            links=fields.optional("links", read_flag, False),
        )

    def write(self) -> Document:
        """The scene's fields."""
        pins = [list(pin) for pin in sorted(self.constraints.pins.items())]
        looks = {
            "palette": self.palette,
            "links": self.links,
            "by_hand": self.by_hand,
            "colors": self.colors,
        }
        return {**vars(self.constraints), "pins": pins, **looks, **self.source.write()}

    @classmethod
    def shared(cls, document: Document) -> Search[Document | None]:
        if "file" not in document:
            return super().shared(document)

        return with_bare_file(document)

    @property
    def watched(self) -> str:
        chosen = self.constraints.method
        return super().watched if self.player or chosen == "kempe" else chosen

    def load(
        self, known: LoadedMap | None = None
    ) -> Search[tuple[LoadedMap, list[int], Constraints]]:
        """Build the map, unless it is the `known` one, and give it its saved colors and pins."""
        if known and known.source == self.source:
            loaded = known
        else:
            loaded = yield from build(self.source)
        # Tiles that were saved in pieces are mended, and may then have other numbers.
        saved = list(range(len(loaded.graph)))
        if isinstance(loaded, VoronoiMap) and loaded is not known:
            saved = loaded.tiles.origin
        count = max(self.source.tile_of) + 1 if isinstance(self.source, Sites) else len(saved)
        colors = [BLANK] * count if self.colors is None else self.colors
        if len(colors) != count:
            raise InputError(f'field "colors": has {len(colors):,} entries for {count:,} regions')
        self._check_constraints(loaded, count)
        pinned = self.constraints.pins
        pins = {new: pinned[old] for new, old in enumerate(saved) if old in pinned}
        return loaded, [colors[region] for region in saved], replace(self.constraints, pins=pins)

    def _check_constraints(self, loaded: LoadedMap, count: int) -> None:
        for region, color in self.constraints.pins.items():
            whole_number(region, 'field "pins": a region', 0, count - 1)
            whole_number(color, 'field "pins": a color', 0, limits.COLORS - 1)
        is_graph = isinstance(loaded, LayerMap) and loaded.regions.outlines is None
        if is_graph and self.constraints.balance == "area":
            raise InputError('field "balance": a graph has no areas')


def read_most(value: object) -> int:
    """A limit on the number of colors."""
    return whole_number(value, "the number of colors", 1, limits.COLORS)


def _read_pins(value: Any) -> dict[int, int]:
    pairs = [whole_numbers(0, limits.REGIONS)(pair) for pair in read_list(value)]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError("each pin must be a region and a color")
    return {pair[0]: pair[1] for pair in pairs}


_latest: dict[MapFile, MapFile | None] = {}

"""The file that was last made bare. Edits leave a file as it is, so most links find it here."""


def with_bare_file(document: Document) -> Search[Document | None]:
    """A map's document with only its file's shapes and names; None if they are too large."""
    source = read_source(Fields(document))
    assert isinstance(source, MapFile)
    file = replace(source, adjacency="edge", tolerance=None)
    if file not in _latest:
        made = yield from _bare(file)
        _latest.clear()
        _latest[file] = made
    if (bare := _latest[file]) is None:
        return None
    own = source.write()
    others = {name: value for name, value in document.items() if name not in own}
    return (
        others
        | replace(source, name=bare.name, text=bare.text, layer=None, nodes=bare.nodes).write()
    )


def _bare(file: MapFile) -> Search[MapFile | None]:
    layer = yield from file.read()
    chunks, kept = tee(bare_text(layer))
    if (yield from deflated(chunks)) is None:
        return None
    numbers = tuple(map(str, range(1, layer.count + 1)))
    nodes = layer.names if layer.outlines is None and layer.names != numbers else ()
    return MapFile(re.split(r"[/\\]", file.name)[-1], "".join(kept), nodes=nodes)
