"""The scene of the Map tab."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import tee
from typing import Any, ClassVar, NotRequired, TypedDict, cast

from fourfold.core import InputError, Search, limits, whole_number
from fourfold.core.fields import Document, Fields, read_flag, read_list, read_text, whole_numbers
from fourfold.core.options import option, read_options, write_options
from fourfold.core.scene import Scene
from fourfold.core.workspace import typed
from fourfold.formats import palettes
from fourfold.formats.link import deflated
from fourfold.formats.maps.export import bare_text
from fourfold.formats.maps.layer import label_of
from fourfold.formats.palettes import DEFAULT_PALETTE, PALETTES, read_fills
from fourfold.maps.sites.sited import Sites, VoronoiMap
from fourfold.maps.solve import BLANK, DEFAULT_METHOD, METHODS
from fourfold.maps.sources import OWNER, LoadedMap, MapFile, Source, build, read_source

TITLES = {key: method.title for key, method in METHODS.items()}
LONGEST_LINE = 300  # characters of a title or a credit


@dataclass(frozen=True)
class Constraints:
    """At most so many colors, or the fewest; some pinned; evened out by count or by area."""

    most: int | None = option(
        None,
        "Colors",
        "At most K colors.  [default: 4, or as many as the map needs]",
        read=lambda most: whole_number(typed(most), "the number of colors", 1, limits.COLORS),
        flag="--colors",
        metavar="K",
    )
    minimum: bool = option(False, "The fewest, with proof", "Only the fewest colors that will do.")
    pins: Mapping[int, int] = field(default_factory=dict)
    balance: str | None = option(
        None, "Balance", "Even out the colors.", choices={"count": "By count", "area": "By area"}
    )
    method: str = option(
        DEFAULT_METHOD,
        "Method",
        f"The default, {DEFAULT_METHOD}, never stalls. The others backtrack, under a limit.",
        choices=TITLES,
    )

    def for_proof(self) -> "Constraints":
        """The same demands, for a search that only has to settle whether they can be met."""
        return replace(self, balance=None, method=DEFAULT_METHOD)

    def allow(self, colors: Sequence[int]) -> bool:
        """Whether these colors keep the pins and the limit."""
        held = all(colors[region] == color for region, color in self.pins.items())
        return held and (self.most is None or len(set(colors)) <= self.most)


def _read_line(value: Any) -> str | None:
    if len(line := label_of(read_text(value))) > LONGEST_LINE:
        raise InputError(f"is longer than the limit of {LONGEST_LINE} characters")
    return line or None


@dataclass(frozen=True)
class Looks:
    """The options that change no color's number."""

    palette: str = option(
        DEFAULT_PALETTE, "Palette", "For SVG.", choices={name: name.title() for name in PALETTES}
    )
    links: bool = option(False, "Show the neighbor graph")
    fills: str | None = option(
        None,
        "Your own colors",
        "For SVG: your own colors, such as 'gold,#69c,salmon,teal'.",
        read=read_fills,
        metavar="COLORS",
        since=2,
    )
    title: str | None = option(
        None, "Title", "For SVG: above the map.", read=_read_line, metavar="TEXT", since=2
    )
    legend: bool = option(False, "Legend", "For SVG: say what has each color.", since=2)
    credit: str | None = option(
        None, "Credit", "For SVG: whose data it is.", read=_read_line, metavar="TEXT", since=2
    )

    @property
    def own(self) -> list[str]:
        """The user's own colors."""
        return self.fills.split(",") if self.fills else []

    @property
    def captioned(self) -> bool:
        """Whether the picture has words above or below the map."""
        return bool(self.title or self.legend or self.credit)

    def paints(self, count: int) -> list[str]:
        """The fill of each of so many colors."""
        return palettes.fills(count, self.palette, self.own)

    def names(self, count: int) -> list[str]:
        """What the page calls each of them."""
        return palettes.names(count, self.palette, self.own)


class MapFields(TypedDict):
    """The saved fields that the page reads, besides the options."""

    colors: list[int] | None
    pins: list[list[int]]
    by_hand: bool
    atlas: NotRequired[str]
    name: NotRequired[str]
    degrees: NotRequired[bool]
    within: NotRequired[list[list[list[float]]]]


@dataclass(frozen=True)
class MapScene(Scene):
    """A map, its colors and what is asked of them. With no colors at all, it is blank."""

    source: Source
    colors: list[int] | None = None
    constraints: Constraints = field(default_factory=Constraints)
    looks: Looks = Looks()
    by_hand: bool = False

    type = "map"
    options = (Constraints, Looks, MapFile, Sites)
    newer = ("degrees", "crs", "properties", "nodes", "owners", "within")
    # The player opens on backtracking, which is what a class meets first.
    played: ClassVar = dict(sorted(TITLES.items(), key=lambda item: item[0] == DEFAULT_METHOD))
    private = ("properties", "file")

    @classmethod
    def read(cls, fields: Fields) -> "MapScene":
        """The scene of a document. Whether its parts agree shows in `load`."""
        pins: dict[int, int] = fields.optional("pins", _read_pins, {})
        return cls(
            constraints=Constraints(pins=pins, **read_options(Constraints, fields)),
            source=read_source(fields),
            colors=fields.optional("colors", whole_numbers(BLANK, limits.COLORS - 1), None),
            looks=Looks(**read_options(Looks, fields)),
            by_hand=fields.optional("by_hand", read_flag, False),
        )

    def write(self) -> MapFields:
        """The scene's fields."""
        pins = [list(pin) for pin in sorted(self.constraints.pins.items())]
        own: MapFields = {"pins": pins, "by_hand": self.by_hand, "colors": self.colors}
        options = write_options(self.constraints) | write_options(self.looks)
        return cast(MapFields, options | write_options(self.source) | own | self.source.write())

    @classmethod
    def shared(cls, document: Document) -> Search[Document | None]:
        return _with_bare_file(document) if "file" in document else super().shared(document)

    @property
    def watched(self) -> str:
        chosen = self.constraints.method
        return super().watched if self.player or chosen == DEFAULT_METHOD else chosen

    def load(
        self, known: LoadedMap | None = None
    ) -> Search[tuple[LoadedMap, list[int], Constraints]]:
        """Build the map, unless it is the `known` one, and give it its saved colors and pins."""
        is_known = known is not None and known.source == self.source
        loaded = known if known and is_known else (yield from build(self.source, known))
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
        if loaded.noun == "node" and self.constraints.balance == "area":
            raise InputError('field "balance": a graph has no areas')


def _read_pins(value: Any) -> dict[int, int]:
    pairs = [whole_numbers(0, limits.REGIONS)(pair) for pair in read_list(value)]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError("each pin must be a region and a color")
    return {pair[0]: pair[1] for pair in pairs}


_latest: dict[MapFile, MapFile | None] = {}
"""The file that was last made bare. Edits leave a file as it is, so most links find it here."""


def _with_bare_file(document: Document) -> Search[Document | None]:
    """A map's document with only its file's shapes and names; None if they are too large.

    It says which regions have one owner, but names only the owners that its legend does.
    """
    source = read_source(Fields(document))
    assert isinstance(source, MapFile)
    file = replace(source, adjacency=MapFile.adjacency, tolerance=None)
    if file not in _latest:
        made = yield from _bare(file)
        _latest.clear()
        _latest[file] = made
    if (bare := _latest[file]) is None:
        return None
    if bare.owners:
        from fourfold.maps.owners import disguised, worth_naming  # few maps have owners

        shown = worth_naming(bare.owners) if document.get("legend") else []
        bare = replace(bare, owners=disguised(bare.owners, but_for=shown))
    chosen = {name: field for name in ("labels", "group") if (field := getattr(bare, name))}
    rest = (name for name in document if name not in ("nodes", "owners", "labels", "group"))
    return {name: document[name] for name in rest} | chosen | bare.write()


def _bare(file: MapFile) -> Search[MapFile | None]:
    layer = yield from file.read()
    names, owners = file.names_and_owners(layer)
    chunks, kept = tee(bare_text(replace(layer, names=names)))
    if (yield from deflated(chunks)) is None:
        return None
    numbers = tuple(map(str, range(1, layer.count + 1)))
    return MapFile(
        re.split(r"[/\\]", file.name)[-1],
        "".join(kept),
        labels="name" if file.labels and any(names) else None,
        group=OWNER if owners else None,
        nodes=names if layer.outlines is None and names != numbers else (),
        owners=owners,
    )
