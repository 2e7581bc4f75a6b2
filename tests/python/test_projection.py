from itertools import combinations
from math import pi, radians, sin

import numpy as np
import pytest

from fourfold import InputError
from fourfold.geometry.measure import AUTHALIC_KM, areas
from fourfold.geometry.outlines import Outlines
from fourfold.geometry.projection import project


def ring(*corners):
    return np.array(corners, dtype=np.float64).reshape(-1, 2)


def box(west, south, east, north):
    return ring((west, south), (east, south), (east, north), (west, north))


def parallel(latitude):
    return ring(*((longitude, latitude) for longitude in range(-175, 180, 10)))


def zone(width, south, north):
    return AUTHALIC_KM**2 * radians(width) * (sin(radians(north)) - sin(radians(south)))


UNSTITCHED = np.vstack([parallel(-70), ring((180, -70), (180, -90), (-180, -90), (-180, -70))])
PRONGS = ring(170, 0, -170, 0, -170, 5, 175, 5, 175, 10, -170, 10, -170, 15, 170, 15)
REGIONS = {
    "plain": ([box(0, 40, 30, 50)], zone(30, 40, 50)),
    "southern": ([box(110, -40, 155, -20)], zone(45, -40, -20)),
    "straddling": ([box(175, -20, -175, -10)], zone(10, -20, -10)),
    "past 180": ([box(170, 50, 200, 60)], zone(30, 50, 60)),
    "up to 180": ([box(170, 0, 180, 10), box(-180, 0, -170, 10)], zone(20, 0, 10)),
    "prongs": ([PRONGS], zone(20, 0, 15) - zone(15, 5, 10)),
    "cut hole": ([box(175, 5, -175, 9), box(170, 0, -170, 20)], zone(20, 0, 20) - zone(10, 5, 9)),
    "cap": ([parallel(75)], zone(360, 75, 90)),
    "collar": ([parallel(-80), parallel(-70)], zone(360, -80, -70)),
    "cap drawn to the pole": ([UNSTITCHED], zone(360, -90, -70)),
    "globe": ([box(-180, -90, 180, 90)], 4 * pi * AUTHALIC_KM**2),
}
FAR_FLUNG = [[box(west, -5, west + 50, 5)] for west in range(-170, 170, 60)]


@pytest.mark.parametrize("name", REGIONS)
@pytest.mark.parametrize("winding", [1, -1])
@pytest.mark.parametrize("company", [[], FAR_FLUNG], ids=["alone", "in the world"])
def test_areas_are_true_on_the_globe_and_on_the_page(name, winding, company):
    rings, area = REGIONS[name]
    outlines = Outlines.of([[], [ring[::winding] for ring in rings], *company])
    assert areas(outlines, True)[:2] == pytest.approx([0, area])
    drawn = project(outlines)
    assert areas(drawn, False)[:2] == pytest.approx([0, area], rel=0.002)
    for piece in list(drawn)[1]:
        assert np.abs(piece - np.roll(piece, 1, axis=0)).max() < 500, "a streak"


def test_north_is_up_and_east_is_right():
    for south in (-50, 0, 40):
        boxes = [[box(0, south, 9, south + 2)], [box(9, south + 2, 18, south + 4)]]
        (x0, y0), (x1, y1) = project(Outlines.of(boxes)).centers()
        assert x0 < x1
        assert y0 > y1


def test_holes_islands_in_them_and_rings_that_touch():
    nested = [box(2, 2, 3, 3), box(0, 0, 10, 10), box(0, 0, 5, 5), box(10, 0, 11, 1), ring()]
    assert areas(Outlines.of([nested]), False).tolist() == [100 - 25 + 1 + 1]


def test_the_insets_lie_apart_below_the_states():
    places = [
        box(172, 52, -140, 70),
        box(-160, 19, -155, 22),
        box(-67.9, 17.9, -65.2, 18.5),
        box(-65.05, 17.7, -64.6, 18.4),
        box(144.6, 13.2, 145, 13.7),
        box(145.1, 14.1, 146, 18.8),
        box(-170.8, -14.4, -169.4, -14.1),
    ]
    kansas, *insets = project(Outlines.of([[r] for r in [box(-102, 37, -95, 40), *places]]), "usa")
    for (a,), (b,) in combinations([kansas, *insets], 2):
        assert (a.max(axis=0) < b.min(axis=0)).any() or (b.max(axis=0) < a.min(axis=0)).any()
    assert all(np.abs(inset).max() < 2600 and inset[:, 1].min() > 500 for (inset,) in insets)


def test_empty_maps_and_unknown_projections():
    empty = Outlines.of([[], []])
    assert list(project(empty)) == [[], []]
    assert areas(empty, True).tolist() == [0, 0]
    with pytest.raises(InputError, match="auto, usa"):
        project(empty, "mercator")
