from itertools import accumulate, islice

import pytest

import fourfold
from fourfold import InputError, generate_polyominoes
from fourfold.core import finish
from fourfold.polyforms.catalog import search_catalog
from fourfold.polyforms.classic import canonical, polyominoes
from fourfold.polyforms.lattice import SQUARE, Lattice, Motion

# OEIS A000105, A000988 and A001168, from n = 1.
PUBLISHED = {
    "free": [1, 1, 2, 5, 12, 35, 108, 369, 1285, 4655, 17073, 63600],
    "one-sided": [1, 1, 2, 7, 18, 60, 196, 704, 2500, 9189, 33896],
    "fixed": [1, 2, 6, 19, 63, 216, 760, 2725, 9910, 36446, 135268],
}


def picture(text):
    rows = text.split()
    return [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]


@pytest.mark.parametrize("kind", PUBLISHED)
def test_lists_have_the_published_lengths(kind):
    counts = PUBLISHED[kind]
    assert [len(finish(search_catalog(n + 1, kind)).answer) for n in range(len(counts))] == counts


@pytest.mark.parametrize("kind", PUBLISHED)
def test_every_shape_is_listed_once_and_normalized(kind):
    shapes = list(generate_polyominoes(7, kind))
    assert all(fourfold.is_polyomino(s, 7) and s == fourfold.normalize(s) for s in shapes)
    assert (
        len({min(SQUARE.orientations(s, kind)) for s in shapes})
        == len(shapes)
        == PUBLISHED[kind][6]
    )


def test_the_generator_gives_its_first_shapes_without_listing_the_rest():
    first, second = islice(generate_polyominoes(15), 2)
    assert first == tuple((x, 0) for x in range(15))
    assert fourfold.is_polyomino(second, 15)


def test_a_catalog_finds_a_shape_however_it_lies():
    catalog = finish(search_catalog(6)).answer
    for index, shape in enumerate(catalog):
        assert catalog[index] == shape
        assert catalog.find(SQUARE.moved(shape, SQUARE.flips[3])) == index


@pytest.mark.parametrize("n", [0, -1, 16, 2.5, "5", True])
def test_a_degree_out_of_range_is_refused_at_once(n):
    with pytest.raises(InputError, match="from 1 to 15"):
        generate_polyominoes(n)


def test_cells_join_by_edges_only():
    assert fourfold.is_polyomino(reversed(picture("##. .##")), 4)
    assert not fourfold.is_polyomino(picture("##.. ..##"), 4)
    assert not fourfold.is_polyomino(picture("###"), 4)
    assert not fourfold.is_polyomino([(0, 0), (0, 0)], 2)
    assert not fourfold.is_polyomino([])


def test_mirror_images_are_the_same_only_when_free():
    s, z = picture(".## ##."), picture("#. ## .#")
    assert fourfold.same_shape(s, z, "one-sided")
    assert not fourfold.same_shape(s, z, "fixed")
    assert fourfold.same_shape(s, picture("##. .##"))
    assert not fourfold.same_shape(s, picture("##. .##"), "one-sided")


def test_neighbors():
    around = set(fourfold.surrounding_cells([2, 5]))
    assert around == {(x, y) for x in (1, 2, 3) for y in (4, 5, 6)} - {(2, 5)}
    assert set(fourfold.edge_neighbors([2, 5])) == {(x, y) for x, y in around if x == 2 or y == 5}


@pytest.mark.parametrize("n", range(1, 8))
def test_the_textbook_solution_finds_the_same_shapes(n):
    assert sorted(polyominoes(n)) == sorted(map(canonical, generate_polyominoes(n)))


def test_a_lattice_can_describe_triangles():
    """Their motions need a shift, no transpose undoes them, and not every slide is legal."""

    def neighbors(cell):
        x, y, z = cell
        return [(x, y, 1 - z), (x + 2 * z - 1, y, 1 - z), (x, y + 2 * z - 1, 1 - z)]

    sixth = Motion(((0, -1, 0), (1, 1, 1), (0, 0, -1)), (-1, 0, 1))
    mirror = Motion(((0, 1, 0), (1, 0, 0), (0, 0, 1)), (0, 0, 0))
    *turns, still = accumulate([sixth] * 6, Motion.then)
    turns = (still, *turns)
    lattice = Lattice("triangle", 2, turns, tuple(map(mirror.then, turns)), neighbors, list)
    assert all(motion.then(motion.inverse()) == still for motion in lattice.motions())
    assert lattice.slide((0, 0, 0), (2, 1, 0)) == (2, 1, 0)
    assert lattice.slide((0, 0, 0), (2, 1, 1)) is None
    shapes, counts = {((0, 0, 0),)}, []
    for _ in range(6):
        grown = [{*shape, near} for shape in shapes for cell in shape for near in neighbors(cell)]
        size = max(map(len, grown))
        shapes = {min(lattice.orientations(cells)) for cells in grown if len(cells) == size}
        counts.append(len(shapes))
    assert counts == [1, 1, 3, 4, 12, 24]  # OEIS A000577, from n = 2
