"""Points as text that reads back equal."""

from collections.abc import Iterator

from fourfold.geometry.numbers import Portable, exact, spelled
from fourfold.geometry.points import Points

CHUNK = 10_000


def write_points(points: Points, as_csv: bool, degrees: bool = False) -> Iterator[str]:
    """Lines of `x y`, or CSV with a header, in chunks. A header says that they are degrees."""
    gap = "," if as_csv else " "
    if degrees:
        yield f"lon{gap}lat\n"
    elif as_csv:
        yield "x,y\n"
    for start in range(0, len(points), CHUNK):
        lines = []
        for index, floats in enumerate(points.xy[start : start + CHUNK].tolist(), start):
            x, y = points.long.get(index, floats)
            lines.append(f"{_plain(x)}{gap}{_plain(y)}")
        yield "\n".join(lines) + "\n"


def _plain(value: Portable) -> str:
    text = str(value)
    return spelled(exact(value)) if "e" in text else text.removesuffix(".0")
