"""Each grid's motions, neighbors and polygons agree with one another."""

from itertools import product

import pytest

from fourfold.polyforms.grids import HEX, LATTICES, TRIANGLE
from fourfold.polyforms.lattice import SQUARE


def cells_near_the_origin(lattice):
    slides = product(range(-1, 2), repeat=lattice.axes)
    return [slide + unit[lattice.axes :] for slide in slides for unit in lattice.units]


@pytest.mark.parametrize("grid", LATTICES)
def test_a_motion_keeps_neighbors_together_and_can_be_undone(grid):
    lattice = LATTICES[grid]
    assert len(set(lattice.motions())) == len(lattice.motions())
    for motion, cell in product(lattice.motions(), cells_near_the_origin(lattice)):
        [image] = motion.apply([cell])
        assert sorted(motion.apply(lattice.neighbors(cell))) == sorted(lattice.neighbors(image))
        assert motion.inverse().apply([image]) == [cell]


@pytest.mark.parametrize("lattice", [SQUARE, HEX, TRIANGLE], ids=lambda lattice: lattice.name)
def test_neighbors_are_the_cells_that_share_a_side(lattice):
    def corners(cell):
        return {(round(x, 6), round(y, 6)) for x, y in lattice.polygon(cell)}

    for one, other in product(cells_near_the_origin(lattice), repeat=2):
        assert (len(corners(one) & corners(other)) == 2) == (other in lattice.neighbors(one))
