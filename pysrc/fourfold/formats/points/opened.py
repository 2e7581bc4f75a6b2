"""A points file opened in the page, kept so that the user can choose its columns or layer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from fourfold.core import InputError, Search
from fourfold.core.words import at, counted
from fourfold.formats.files import PACKED, main_file
from fourfold.formats.pointfields import PointsUpdate
from fourfold.formats.points import PointsFile, UnclearColumns, points_text, reading_points
from fourfold.geometry.points import Points


@dataclass(frozen=True)
class OpenedPoints:
    """A file's name and text."""

    name: str
    text: str

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> "OpenedPoints":
        """The one file among these, with any sidecars that came along."""
        name, data, sidecars = main_file(files)
        with at(name):
            return cls(name, points_text(name, data, sidecars))

    def reading(
        self, columns: Sequence[str] | None
    ) -> Search[tuple[PointsFile | None, PointsUpdate]]:
        """The file, unless the user must first choose its columns; and what to tell.

        A file of layers has no columns. What the user chooses there is one name: a layer's.
        """
        layer = columns[0] if columns and self.text.startswith(PACKED) else None
        with at(self.name):
            try:
                file = yield from reading_points(self.text, None if layer else columns, layer=layer)
            except UnclearColumns as unclear:
                problem = f"{self.name}: it is not clear which columns are x and y. Choose them."
                return None, {"problem": problem, "columns": {"names": [*unclear.columns]}}
            if not len(file.points):
                raise InputError("the file holds no points")
        notes = [f"Read {counted(len(file.points), 'point')} from {self.name}.", *file.notes]
        # The page saves every point after each edit, so long ones are read once, here.
        file = replace(file, points=Points(file.points.xy, dict(file.points.long)))
        if file.layers and file.layer:
            return file, {"notes": notes, "columns": {"names": [*file.layers], "layer": file.layer}}
        return file, {"notes": notes, "columns": {"names": [*file.columns], "chosen": file.chosen}}
