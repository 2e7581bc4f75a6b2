"""The method that everyone thinks of first: try every position, row by row.

Positions are one unit of the field apart, so the work grows with the window's area,
and a hundredfold with each decimal place in the data.
"""

from fourfold.core import Search
from fourfold.squares.solve.field import Corner, Field
from fourfold.squares.solve.flush import first_empty


def fit_lattice(field: Field, width: int, height: int) -> Search[Corner | None]:
    """The low corner of the first empty rectangle in reading order, if there is one."""
    if width > field.width:
        return None
    points: list[Corner] = list(zip(field.x.tolist(), field.y.tolist(), strict=True))
    for top in range(field.height - height + 1):
        in_row = [point for point in points if top < point[1] < top + height]
        lefts = range(field.width - width + 1)
        if corner := (yield from first_empty(in_row, lefts, top, width, height)):
            return corner
    return None
