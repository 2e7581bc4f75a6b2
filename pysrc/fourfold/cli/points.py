"""The points file of a command."""

from fourfold.cli.files import read_file
from fourfold.cli.output import note
from fourfold.formats.points import read_points_file
from fourfold.geometry.points import Points


def load_points(path: str, columns: tuple[str, str] | None) -> Points:
    """The file's points. Whatever was skipped is told."""
    file = read_file(path, lambda text: read_points_file(text, columns))
    note(*file.notes)
    return file.points
