"""The textbook solution: cover the first open cell in every way that fits, and recur."""

from collections.abc import Iterator

Cells = frozenset[tuple[int, int]]


def orientations(piece: Cells) -> set[Cells]:
    """The piece turned and flipped in every way, with its first cell at (0, 0)."""
    found = set()
    for _ in range(4):
        piece = frozenset((-y, x) for x, y in piece)
        for cells in (piece, frozenset((-x, y) for x, y in piece)):
            left, top = min(cells)
            found.add(frozenset((x - left, y - top) for x, y in cells))
    return found


def tilings(board: Cells, pieces: list[Cells]) -> Iterator[list[Cells]]:
    """Every way to cover the board with each of the pieces once.

    >>> board = frozenset((x, y) for x in range(3) for y in range(2))
    >>> ell, domino = frozenset({(0, 0), (0, 1), (1, 0), (2, 0)}), frozenset({(0, 0), (1, 0)})
    >>> len(list(tilings(board, [ell, domino])))
    4
    """
    if not board:
        if not pieces:
            yield []
        return
    left, top = min(board)
    for k, piece in enumerate(pieces):
        for way in orientations(piece):
            placed = frozenset((left + x, top + y) for x, y in way)
            if placed <= board:
                for rest in tilings(board - placed, pieces[:k] + pieces[k + 1 :]):
                    yield [placed, *rest]
