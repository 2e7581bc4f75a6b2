"""The predicates and the Delaunay mesh, built in bulk and edited site by site."""

from random import Random

import numpy as np
import pytest

from fourfold.core import finish
from fourfold.geometry.points import Point, as_points
from fourfold.geometry.predicates import BulkPredicates, in_circle, turn
from fourfold.geometry.voronoi import build_diagram
from map_checks import AWKWARD, WINDOW, check_mesh, lattice, scattered

LARGER: dict[str, list[Point]] = {
    "a large lattice": lattice(30, 3),
    "a long line": [(i, 2 * i) for i in range(400)],
    "a cross": [(i, 0) for i in range(-99, 100)] + [(0, i) for i in range(-99, 100) if i],
    "a parabola": [(i, i * i) for i in range(-150, 150)],
    "many scattered": scattered(1500, 1),
}


@pytest.mark.parametrize("step", [1, 10**8 + 7, 10**17 + 3, 10**190 + 1])
def test_bulk_signs_are_exact_at_and_near_ties(step: int) -> None:
    rng = Random(1)
    x, y = ([step * rng.randrange(4) + rng.randrange(2) for _ in range(60)] for _ in "xy")
    rows = [[rng.randrange(60) for _ in range(4)] for _ in range(1500)]
    a, b, c, d = np.array(rows, dtype=np.intp).T

    def offsets(*sites: int) -> list[int]:
        return [axis[site] - axis[sites[-1]] for site in sites[:-1] for axis in (x, y)]

    def signs(values: list[int]) -> list[int]:
        return [(value > 0) - (value < 0) for value in values]

    bulk = BulkPredicates(x, y)
    assert bulk.turn(a, b, c).tolist() == signs([turn(*offsets(*row[:3])) for row in rows])
    assert bulk.in_circle(a, b, c, d).tolist() == signs([in_circle(*offsets(*row)) for row in rows])


@pytest.mark.parametrize("name", AWKWARD | LARGER)
def test_a_built_mesh_is_delaunay(name: str) -> None:
    check_mesh(finish(build_diagram(as_points((AWKWARD | LARGER)[name]), WINDOW)).mesh)


def test_rows_of_sites_take_few_rounds() -> None:
    rows = as_points([(x, y) for x in range(1500) for y in (0, 5000)])
    steps = [step for step in build_diagram(rows, WINDOW) if "Joining sites" in step]
    assert len(steps) < 1000


@pytest.mark.parametrize("name", AWKWARD)
def test_an_edited_mesh_stays_delaunay(name: str) -> None:
    rng, diagram = Random(1), finish(build_diagram(as_points(AWKWARD[name]), WINDOW))
    for point in scattered(25, 6, step=10):
        diagram.add(point)
        check_mesh(diagram.mesh)
        diagram.move(rng.randrange(len(diagram)), (point[1], point[0]))
        check_mesh(diagram.mesh)
    while len(diagram) > 1:
        diagram.delete(rng.randrange(len(diagram)))
        check_mesh(diagram.mesh)
