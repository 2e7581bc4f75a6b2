"""Listing polyominoes, and counting them without a list."""

from bench.benchmark import Benchmark, Side, faster, under_megabytes

PEERS = []
WARM_UP = 6

# OEIS A000105, A000988 and A001168.
PUBLISHED = {
    ("free", 12): 63_600,
    ("free", 14): 901_971,
    ("free", 20): 2_870_671_950,
    ("one-sided", 20): 5_741_256_764,
    ("free", 27): 39_153_010_938_487,
    ("fixed", 27): 313_224_032_098_244,
}


def our_listing(clock, n):
    from fourfold.core import finish
    from fourfold.polyforms.catalog import search_catalog

    for size in (WARM_UP, n):
        with clock:
            catalog = finish(search_catalog(size)).answer
    assert len(catalog) == PUBLISHED["free", n]


def normalized(cells):
    left = min(x for x, _ in cells)
    top = min(y for _, y in cells)
    return tuple(sorted((x - left, y - top) for x, y in cells))


def least_image(cells):
    images = []
    for _ in range(4):
        cells = [(-y, x) for x, y in cells]
        images += [normalized(cells), normalized([(-x, y) for x, y in cells])]
    return min(images)


def children(shape):
    beside = {cell for x, y in shape for cell in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]}
    return [(*shape, cell) for cell in beside.difference(shape)]


def listing_with_sets(clock, n):
    """The usual way: add each neighbor to each shape, and keep the least of its eight images."""
    for size in (WARM_UP, n):
        with clock:
            shapes = {((0, 0),)}
            for _ in range(size - 1):
                shapes = {least_image(child) for shape in shapes for child in children(shape)}
    assert len(shapes) == PUBLISHED["free", n]


def our_count(clock, kind, n):
    from fourfold.core import finish
    from fourfold.polyforms.solve.counting import search_count

    for size in (WARM_UP, n):
        with clock:
            count = finish(search_count(size, kind)).answer
    assert count == PUBLISHED[kind, n]


BENCHMARKS = [
    Benchmark(
        "List free polyominoes, n = 12",
        Side(our_listing, 12),
        "sets of tuples",
        Side(listing_with_sets, 12),
        [faster(200)],
    ),
    Benchmark(
        "List free polyominoes, n = 14", Side(our_listing, 14), targets=[under_megabytes(200)]
    ),
    *(
        Benchmark(f"Count {kind} polyominoes, n = {n}", Side(our_count, kind, n))
        for kind, n in [("free", 20), ("one-sided", 20), ("fixed", 27), ("free", 27)]
    ),
]
