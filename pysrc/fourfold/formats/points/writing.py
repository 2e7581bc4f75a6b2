"""Points as text that reads back equal."""

from collections.abc import Iterator

from fourfold.geometry.numbers import exact, spelled
from fourfold.geometry.points import Points

CHUNK = 10_000


def write_points(points: Points, as_csv: bool) -> Iterator[str]:
    """Lines of `x y`, or CSV with a header, in chunks."""
    gap = "," if as_csv else " "
    if as_csv:
        yield "x,y\n"
    for start in range(0, len(points), CHUNK):
        lines = []
        for index, (x, y) in enumerate(points.xy[start : start + CHUNK].tolist(), start):
            long = points.long.get(index)
            lines.append(gap.join(map(spelled, long) if long else (_plain(x), _plain(y))))
        yield "\n".join(lines) + "\n"


def _plain(value: float) -> str:
    text = repr(value)
    return spelled(exact(value)) if "e" in text else text.removesuffix(".0")
