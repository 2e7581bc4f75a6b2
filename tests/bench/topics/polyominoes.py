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
# Free shapes, from A000228, A000577, A038119 and A030222.
LISTED = {("hex", 11): 143_552, ("triangle", 15): 73_983, ("cube", 9): 25_413, ("king", 9): 118_133}
COUNTED = {
    ("hex", 14): 15_796_897,
    ("triangle", 19): 5_000_593,
    ("cube", 12): 9_371_094,
    ("king", 12): 32_149_296,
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


def listing_on(clock, grid, n):
    from fourfold.core import finish
    from fourfold.polyforms.catalog import search_catalog
    from fourfold.polyforms.grids import LATTICES

    for size in (WARM_UP, n):
        with clock:
            catalog = finish(search_catalog(size, lattice=LATTICES[grid])).answer
    assert len(catalog) == LISTED[grid, n]


def count_on(clock, grid, n):
    from fourfold import count_polyominoes

    for size in (WARM_UP, n):
        with clock:
            count = count_polyominoes(size, grid=grid).answer
    assert count == COUNTED[grid, n]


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
    *(
        Benchmark(f"{verb} free shapes on the {grid} grid, n = {n}", Side(job, grid, n))
        for verb, job, sizes in [("List", listing_on, LISTED), ("Count", count_on, COUNTED)]
        for grid, n in sizes
    ),
]
