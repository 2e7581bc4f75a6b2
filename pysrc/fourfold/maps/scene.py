"""The scene of the Map tab."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from fourfold.core import InputError, Search, limits, whole_number
from fourfold.core.fields import Document, Fields, one_of, read_flag, read_list, whole_numbers
from fourfold.core.scene import Scene
from fourfold.formats.palettes import PALETTES
from fourfold.maps.built import Built, BuiltFile, BuiltSites, build
from fourfold.maps.sites.saved import Sites
from fourfold.maps.solve import BLANK, METHODS
from fourfold.maps.sources import Source, read_source
from fourfold.maps.wishes import BALANCES, Wishes


@dataclass(frozen=True)
class MapScene(Scene):
    """A map, its colors and what is wished of them. With no colors at all, it is blank."""

    source: Source
    colors: list[int] | None = None
    wishes: Wishes = field(default_factory=Wishes)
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
        wishes = Wishes(
            most=fields.optional("most", read_most, None),
            minimum=fields.optional("minimum", read_flag, False),
            pins=fields.optional("pins", _read_pins, {}),
            balance=fields.optional("balance", one_of(BALANCES), None),
            method=fields.optional("method", one_of(METHODS), "kempe"),
        )
        return cls(
            source=read_source(fields),
            colors=fields.optional("colors", whole_numbers(BLANK, limits.COLORS - 1), None),
            wishes=wishes,
            palette=fields.optional("palette", one_of(PALETTES), "fourfold"),
            by_hand=fields.optional("by_hand", read_flag, False),
            links=fields.optional("links", read_flag, False),
        )

    def write(self) -> Document:
        """The scene's fields."""
        pins = [list(pin) for pin in sorted(self.wishes.pins.items())]
        looks = {
            "palette": self.palette,
            "links": self.links,
            "by_hand": self.by_hand,
            "colors": self.colors,
        }
        return {**vars(self.wishes), "pins": pins, **looks, **self.source.write()}

    @classmethod
    def shared(cls, document: Document) -> Search[Document | None]:
        if "file" not in document:
            return super().shared(document)
        from fourfold.maps.sharing import with_bare_file

        return with_bare_file(document)

    @property
    def watched(self) -> str:
        chosen = self.wishes.method
        return super().watched if self.player or chosen == "kempe" else chosen

    def load(self, known: Built | None = None) -> Search[tuple[Built, list[int], Wishes]]:
        """Build the map, unless it is the `known` one, and give it its saved colors and pins."""
        if known and known.source == self.source:
            built = known
        else:
            built = yield from build(self.source)
        # Tiles that were saved in pieces are mended, and may then have other numbers.
        saved = list(range(len(built.graph)))
        if isinstance(built, BuiltSites) and built is not known:
            saved = built.tiles.origin
        count = max(self.source.tile_of) + 1 if isinstance(self.source, Sites) else len(saved)
        colors = [BLANK] * count if self.colors is None else self.colors
        if len(colors) != count:
            raise InputError(f'field "colors": has {len(colors):,} entries for {count:,} regions')
        self._check_wishes(built, count)
        pinned = self.wishes.pins
        pins = {new: pinned[old] for new, old in enumerate(saved) if old in pinned}
        return built, [colors[region] for region in saved], replace(self.wishes, pins=pins)

    def _check_wishes(self, built: Built, count: int) -> None:
        for region, color in self.wishes.pins.items():
            whole_number(region, 'field "pins": a region', 0, count - 1)
            whole_number(color, 'field "pins": a color', 0, limits.COLORS - 1)
        is_graph = isinstance(built, BuiltFile) and built.regions.outlines is None
        if is_graph and self.wishes.balance == "area":
            raise InputError('field "balance": a graph has no areas')


def read_most(value: object) -> int:
    """A limit on the number of colors."""
    return whole_number(value, "the number of colors", 1, limits.COLORS)


def _read_pins(value: Any) -> dict[int, int]:
    pairs = [whole_numbers(0, limits.REGIONS)(pair) for pair in read_list(value)]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError("each pin must be a region and a color")
    return {pair[0]: pair[1] for pair in pairs}
