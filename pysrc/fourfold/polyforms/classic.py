"""The textbook solution: a polyomino of n cells is one of n - 1 cells, with a cell added."""

Cells = tuple[tuple[int, int], ...]


def polyominoes(n: int) -> set[Cells]:
    """Every free polyomino of n cells, once.

    >>> [len(polyominoes(n)) for n in range(1, 7)]
    [1, 1, 2, 5, 12, 35]
    """
    if n == 1:
        return {((0, 0),)}
    return {
        canonical((*shape, cell))
        for shape in polyominoes(n - 1)
        for x, y in shape
        for cell in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
        if cell not in shape
    }


def canonical(cells: Cells) -> Cells:
    """The least of a shape's eight orientations, which all its copies share."""
    orientations = []
    for _ in range(4):
        cells = tuple((-y, x) for x, y in cells)
        orientations += [cells, tuple((-x, y) for x, y in cells)]
    return min(map(normalized, orientations))


def normalized(cells: Cells) -> Cells:
    """The cells, slid until they touch both axes, and sorted."""
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return tuple(sorted((x - left, y - top) for x, y in cells))
