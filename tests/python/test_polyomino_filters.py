from functools import cache

import pytest

from fourfold import InputError, count_polyominoes, generate_polyominoes
from fourfold.core import finish
from fourfold.polyforms.catalog import search_catalog
from fourfold.polyforms.filters import Filter
from fourfold.polyforms.lattice import SQUARE
from fourfold.polyforms.names import name_of
from fourfold.polyforms.shapes import extent

# Free polyominoes, from n = 1: OEIS A001419, and then A006749, A006746, A006748, A006747,
# A056877, A056878, A144553 and A142886.
WITH_HOLES = [0, 0, 0, 0, 0, 0, 1, 6, 37, 195, 979, 4663, 21474]
BY_SYMMETRY = {
    "none": [0, 0, 0, 1, 5, 20, 84, 316, 1196, 4461, 16750, 62878, 237394],
    "mirror": [0, 0, 0, 1, 2, 6, 9, 23, 38, 90, 147, 341, 564],
    "diagonal": [0, 0, 1, 0, 2, 2, 7, 5, 26, 22, 91, 79, 326],
    "half-turn": [0, 0, 0, 1, 1, 5, 4, 18, 19, 73, 73, 278, 283],
    "two-mirrors": [0, 1, 1, 1, 1, 2, 3, 4, 4, 8, 10, 15, 17],
    "two-diagonals": [0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 2, 3, 3],
    "quarter-turn": [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 3, 2],
    "full": [1, 0, 0, 1, 1, 0, 0, 1, 2, 0, 0, 3, 2],
}
KINDS = ["free", "one-sided", "fixed"]


@cache
def free_catalogs():
    return [finish(search_catalog(n)).answer for n in range(1, 14)]


def counts(**traits):
    return [len(finish(catalog.filtered(Filter(**traits)))) for catalog in free_catalogs()]


def has_hole(shape):
    width, height = extent(shape)
    around = {(x, y) for x in range(-1, width + 1) for y in range(-1, height + 1)}
    return len(SQUARE.islands(around - set(shape))) > 1


def test_holes_have_the_published_counts():
    assert counts(holes=True) == WITH_HOLES


@pytest.mark.parametrize("symmetry", BY_SYMMETRY)
def test_symmetry_classes_have_the_published_counts(symmetry):
    assert counts(symmetry=symmetry) == BY_SYMMETRY[symmetry]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("holes", [True, False])
def test_filters_combine_and_a_shape_turns_to_fit_if_it_may(kind, holes):
    def passes(shape):
        fits = any(w <= 3 and h <= 4 for w, h in map(extent, SQUARE.orientations(shape, kind)))
        return fits and has_hole(shape) == holes and len(SQUARE.orientations(shape)) == 8

    found = generate_polyominoes(8, kind, holes=holes, symmetry="none", max_width=3, max_height=4)
    assert list(found) == list(filter(passes, generate_polyominoes(8, kind))) != []


@pytest.mark.parametrize(
    ("traits", "cause"),
    [({"holes": 2}, "Holes"), ({"symmetry": "odd"}, "half-turn"), ({"max_width": 0}, "width")],
)
def test_a_bad_filter_is_refused_at_once(traits, cause):
    with pytest.raises(InputError, match=cause):
        generate_polyominoes(5, **traits)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("n", "letters"), [(4, "IOTLS"), (5, "FILNPTUVWXYZ")])
def test_each_small_shape_has_a_name_of_its_own(n, letters, kind):
    names = [name_of(shape, kind) for shape in generate_polyominoes(n, kind)]
    assert len(set(names) - {None}) == len(names)
    assert set(letters) <= set(names)


def test_a_count_can_be_stopped():
    assert count_polyominoes(6, "fixed").answer == 216
    assert count_polyominoes(20, time_limit=1e-9).status == "stopped"
