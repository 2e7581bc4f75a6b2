"""Where a scene's map comes from: sites, a file, or the built-in atlas."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

from fourfold.core import InputError, Search, choose
from fourfold.core.fields import Document, Fields, one_of, read_list, read_text
from fourfold.core.options import option, read_options
from fourfold.core.problem import on_first_use
from fourfold.core.words import at, counted
from fourfold.formats.files import read_asset
from fourfold.formats.maps.layer import Layer, label_of
from fourfold.formats.maps.reading import read_layer
from fourfold.geometry.graphs import graph_of
from fourfold.geometry.numbers import exact
from fourfold.maps.borders import ADJACENCY, find_borders
from fourfold.maps.regions import Inferred, Map
from fourfold.maps.sites.sited import Sites, VoronoiMap

if TYPE_CHECKING:
    from fourfold.maps import fields as choosing
else:
    [choosing] = on_first_use("fourfold.maps", "fields")

OWNER = "owner"  # the field that a link's owners are in


class Plate(NamedTuple):
    """A built-in map. Links name it by its ID, so its data must never change."""

    title: str
    file: str
    layer: str
    projection: str
    credit: str


CENSUS = "Boundaries: US Census Bureau, by way of us-atlas."
EARTH = "Boundaries: Natural Earth, by way of world-atlas."
ATLAS = {
    "us-states": Plate("US states", "states-10m.json", "states", "usa", CENSUS),
    "us-counties": Plate("US counties", "counties-10m.json", "counties", "usa", CENSUS),
    "world-countries": Plate("World countries", "countries-50m.json", "countries", "auto", EARTH),
}


def _read_tolerance(value: object) -> float:
    """A distance, in the file's own units."""
    if (distance := exact(value, "the tolerance")) < 0:
        raise InputError("the tolerance must be 0 or more")
    return float(exact(float(distance), "the tolerance"))  # rounding may take it past the limit


@dataclass(frozen=True)
class MapFile:
    """A map from a file, whose text is kept whole so that nothing in it is lost.

    With no text, `name` is the ID of a built-in map. `nodes` names those of a graph whose
    text only numbers them, and `owners` are a field that the text of a link lacks.
    A map that was `saved` in a scene is read leniently, as it must open.
    """

    name: str
    text: str | None
    layer: str | None = None
    adjacency: str = option(
        "edge", "Neighbors have", "With corner, one shared point makes a border.", choices=ADJACENCY
    )
    tolerance: float | None = option(
        None,
        "Tolerance, in the file's units",
        "Count near misses up to D.  [default: automatic]",
        read=_read_tolerance,
        metavar="D",
    )
    labels: str | None = option(
        None,
        "Label with",
        "Name the regions by this field, and print it on an SVG.",
        read=read_text,
        metavar="FIELD",
        since=2,
    )
    group: str | None = option(
        None,
        "One color for each",
        "Give one color to all regions with one value of this field.",
        read=read_text,
        metavar="FIELD",
        since=2,
    )
    nodes: tuple[str, ...] = ()
    owners: tuple[str, ...] = ()
    saved: bool = field(default=False, compare=False)

    def write(self) -> Document:
        """The source's fields, other than its options."""
        if self.text is None:
            return {"atlas": self.name}
        lists = {"nodes": list(self.nodes), "owners": list(self.owners)}
        lists = {name: names for name, names in lists.items() if names}
        return {"name": self.name, "layer": self.layer, **lists, "file": self.text}

    @property
    def plate(self) -> Plate | None:
        """The built-in map, if this is one."""
        return choose(ATLAS, self.name, "a built-in map") if self.text is None else None

    def read(self) -> Search[Layer]:
        """The file's layer. It is read only once, for as long as anything has a use for it."""
        plate, key = self.plate, (self.name, self.text, self.layer)
        if (layer := _layers.get(key)) is None:
            with at(self.name):
                text = read_asset(plate.file).decode() if plate else self.text or ""
                chosen = plate.layer if plate else self.layer
                layer = _layers[key] = yield from read_layer(text, chosen, saved=self.saved)
        if self.owners and len(self.owners) != layer.count:
            sizes = f"{len(self.owners):,} entries for {layer.count:,} regions"
            raise InputError(f'field "owners": has {sizes}')
        if not self.nodes:
            return layer
        if len(self.nodes) != layer.count:
            raise InputError(
                f'field "nodes": has {len(self.nodes):,} names for {layer.count:,} nodes'
            )
        return replace(layer, names=self.nodes, ids=self.nodes)

    def load(self) -> Search[tuple[Layer, Map]]:
        """Read the file, and find its borders."""
        layer = yield from self.read()
        projection = self.plate.projection if self.plate else "auto"
        names, owners = self.names_and_owners(layer)
        regions = yield from survey(layer, self.adjacency, self.tolerance, projection)
        return layer, replace(regions, names=names, owners=owners, labeled=bool(self.labels))

    def fields(self, layer: Layer) -> tuple[str, ...]:
        """Those that there are to choose from."""
        return choosing.fields_of(layer) + (OWNER,) * bool(self.owners)

    def values(self, layer: Layer, wanted: str) -> tuple[str, ...]:
        """Each region's value of a field."""
        with at(self.name):
            chosen = choosing.field_named(self.fields(layer), wanted)
        return self.owners if self.owners and chosen == OWNER else choosing.values_of(layer, chosen)

    def names_and_owners(self, layer: Layer) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """What the chosen fields hold."""
        names = self.values(layer, self.labels) if self.labels else layer.names
        owners = self.values(layer, self.group) if self.group else ()
        return names, owners if any(owners) else ()


Source: TypeAlias = Sites | MapFile

_layers: WeakValueDictionary[tuple[str | None, ...], Layer] = WeakValueDictionary()


def read_source(fields: Fields) -> Source:
    """The one source that a document has."""
    atlas = fields.optional("atlas", one_of(ATLAS), None)
    text = None if atlas else fields.optional("file", read_text, None)
    if atlas is None and text is None:
        return Sites.read(fields)
    return MapFile(
        name=atlas or fields.optional("name", read_text, "map"),
        text=text,
        layer=None if atlas else fields.optional("layer", read_text, None),
        **read_options(MapFile, fields),
        nodes=() if atlas else fields.optional("nodes", _read_names, ()),
        owners=() if atlas else fields.optional("owners", _read_names, ()),
        saved=True,
    )


def _read_names(value: Any) -> tuple[str, ...]:
    return tuple(label_of(read_text(name)) for name in read_list(value))


def survey(
    layer: Layer, adjacency: str, tolerance: float | None, projection: str = "auto"
) -> Search[Map]:
    """A layer's map, with the borders that it states or else those that its outlines have."""
    graph, notes = layer.stated, list(layer.notes)
    inferred: tuple[Inferred, ...] = ()
    if graph is None and layer.outlines is not None:
        borders = yield from find_borders(
            layer.outlines, adjacency=adjacency, tolerance=tolerance, geographic=layer.geographic
        )
        graph, inferred = graph_of(layer.count, borders.pairs), borders.inferred
        if inferred:
            notes.append(f"Inferred {counted(len(inferred), 'border')} across gaps or overlaps.")
    elif adjacency != MapFile.adjacency or tolerance:
        notes.append("This file lists its own borders, so adjacency and tolerance play no part.")
    return Map(
        neighbors=graph or [],
        outlines=layer.outlines,
        names=layer.names,
        ids=layer.ids,
        projection=projection if layer.geographic else None,
        y_up=layer.y_up,
        notes=tuple(notes),
        inferred=inferred,
    )


@dataclass(frozen=True)
class LayerMap:
    """A map from a file."""

    source: MapFile
    layer: Layer
    regions: Map

    @property
    def graph(self) -> list[list[int]]:
        """Who borders whom."""
        return self.regions.neighbors

    @property
    def noun(self) -> str:
        """What to call one of its regions."""
        return "node" if self.regions.outlines is None else "region"

    @property
    def credit(self) -> str:
        """Whose data it is, for a built-in map."""
        return self.source.plate.credit if self.source.plate else ""


LoadedMap = VoronoiMap | LayerMap


def build(source: Source, known: LoadedMap | None = None) -> Search[LoadedMap]:
    """The map of a source. If only its fields differ from the `known` one's, the borders stay."""
    if isinstance(source, MapFile):
        chosen: dict[str, Any] = {"labels": source.labels, "group": source.group}
        if isinstance(known, LayerMap) and replace(known.source, **chosen) == source:
            names, owners = source.names_and_owners(known.layer)
            regions = replace(known.regions, names=names, owners=owners)
            return LayerMap(source, known.layer, replace(regions, labeled=bool(source.labels)))
        return LayerMap(source, *(yield from source.load()))
    return (yield from source.build())
