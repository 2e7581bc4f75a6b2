"""The library's answer for a map, and the files that it can be saved as."""

import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from fourfold.core import InputError, choose, finish
from fourfold.core.options import changed
from fourfold.formats.files import read_bytes, read_sidecars
from fourfold.formats.maps.cells import cell_layer
from fourfold.formats.maps.layer import Layer, graph_layer
from fourfold.formats.maps.reading import file_text, lossless_ending
from fourfold.geometry.graphs import borders_of
from fourfold.maps.draw.printing import lay_out, print_map
from fourfold.maps.export import FORMATS, write_layer
from fourfold.maps.regions import Map
from fourfold.maps.scene import Looks
from fourfold.maps.solve import Witness


@dataclass(frozen=True)
class MapColoring:
    """`colors[i]` is the color of `regions[i]`.

    Fewer than `lower_bound` colors cannot do, and `witness` shows why. `shares`
    has each color's count or area, if a balance was asked for. `changed` has the regions that
    could not keep an earlier color, and `fewest_changes` says that no fewer would do.
    """

    regions: list[Any]
    colors: list[int]
    lower_bound: int
    witness: Witness | None
    shares: list[float] | None
    notes: tuple[str, ...]
    _map: Map = field(repr=False, compare=False)
    changed: list[Any] = field(default_factory=list)
    fewest_changes: bool = True
    _looks: Looks = field(default=Looks(), repr=False, compare=False)
    _layer: Layer | None = field(default=None, repr=False, compare=False)
    _has_lost_layer: bool = field(default=False, repr=False, compare=False)
    _path: Path | None = field(default=None, repr=False, compare=False)

    def __getstate__(self) -> dict[str, Any]:
        """A layer cannot be pickled, as it reads its file's properties on demand."""
        return vars(self) | ({"_layer": None, "_has_lost_layer": True} if self._layer else {})

    @property
    def color_count(self) -> int:
        """How many different colors are used."""
        return len(set(self.colors))

    @cached_property
    def borders(self) -> list[tuple[Any, Any]]:
        """Every pair of neighbors, once."""
        return [(self.regions[i], self.regions[j]) for i, j in borders_of(self._map.neighbors)]

    def as_dict(self) -> dict[Any, int]:
        """Each region's color."""
        return dict(zip(self.regions, self.colors, strict=True))

    def svg(
        self,
        *,
        title: str | None = None,
        legend: bool = False,
        credit: str | None = None,
        palette: str | None = None,
        fills: Sequence[str] | str | None = None,
    ) -> str:
        """The map to print. A warning names the regions that `labels` could not be put on."""
        asked: dict[str, Any] = {"title": title, "legend": bool(legend), "credit": credit}
        if palette or fills:
            asked |= {"palette": palette, "fills": fills}
        looks, base = changed(self._looks, asked), finish(lay_out(self._map))
        for note in base.notes:
            warnings.warn(note, stacklevel=2)
        return finish(print_map(self._map, self.colors, looks, base))

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        property: str | None = None,
        overwrite: bool = False,
        **looks: Any,
    ) -> None:
        """Write `.geojson`, `.gpkg` or `.csv` as the command does, or `.svg` with these `looks`."""
        from fourfold.terminal.files import require_writable, write_file  # it brings in click

        file, ending = Path(path), Path(path).suffix.lower()
        choose({".svg": "SVG", **FORMATS}, ending, "the ending")
        if looks and ending != ".svg":
            raise InputError(f"{next(iter(looks))} is only for an .svg")
        if self._would_lose_input(file):
            raise InputError(f"{file}: this is the input, which would be lost: give another name")
        require_writable(file)
        written: Iterable[str] | bytes
        if ending == ".svg":
            written = [self.svg(**looks)]
        else:
            about = self._as_layer(), self._map.names, file.stem
            written = write_layer(*about, self.colors, ending, property, overwrite)
        write_file(file, written)

    def _would_lose_input(self, file: Path) -> bool:
        if not (self._path and self._path.exists() and file.exists() and file.samefile(self._path)):
            return False
        data = read_bytes(str(file))
        text = file_text(file.name, data, read_sidecars(str(file)))
        return lossless_ending(data, text) != file.suffix.lower()

    def _as_layer(self) -> Layer:
        if self._layer:
            return self._layer
        if self._has_lost_layer:
            raise InputError(
                "a pickled or copied result lacks the map's properties: save the first"
            )
        if (outlines := self._map.outlines) is None:
            return graph_layer(list(map(str, self.regions)), self._map.neighbors, ())
        return cell_layer(outlines, [{}] * len(self.colors), bool(self._map.projection), None)

    def _repr_svg_(self) -> str:
        return self.svg()
