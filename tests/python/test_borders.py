"""Borders of small drawn maps, each a trap for a simpler rule."""

import math
from itertools import combinations
from random import Random

import numpy as np
import pytest

from fourfold.core import InputError, finish
from fourfold.geometry.graphs import graph_of
from fourfold.geometry.outlines import Outlines
from fourfold.maps.borders import find_borders
from fourfold.maps.borders.arrays import union
from fourfold.maps.borders.boxes import nearby
from fourfold.maps.borders.segments import segments_of
from fourfold.maps.solve import search_coloring

TOLERANCES = [0, None, 1e-9, 1e-3, 0.1, 0.5, 3]


def box(x0, y0, x1, y1):
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def outlines(regions):
    return Outlines.of(
        [np.array(ring, dtype=np.float64).reshape(-1, 2) for ring in rings] for rings in regions
    )


def borders(*regions, **options):
    found = finish(find_borders(outlines(regions), **options))
    return [tuple(pair) for pair in found.pairs.tolist()]


def dense(ring, pieces):
    return [
        (x0 + (x1 - x0) * k / pieces, y0 + (y1 - y0) * k / pieces)
        for (x0, y0), (x1, y1) in zip(ring, ring[1:] + ring[:1])
        for k in range(pieces)
    ]


def wedge(start, end):
    return [(0, 0)] + [(1000 * math.cos(angle), 1000 * math.sin(angle)) for angle in (start, end)]


def circle(x, y, radius):
    angles = [math.tau * k / 2000 for k in range(2000)]
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


@pytest.mark.parametrize("tolerance", TOLERANCES)
class TestAtAnyTolerance:
    def test_a_line_with_no_shared_vertex(self, tolerance):
        bricks = [box(0, 0, 4, 1)], [box(1, 1, 2, 2)], [box(2, 1, 3, 2)]
        assert borders(*bricks, tolerance=tolerance) == [(0, 1), (0, 2), (1, 2)]

    def test_a_slanted_line_as_typed(self, tolerance):
        below = [(100.1, 0.1), (100.7, 1.9), (101, 0)]
        above = [(100.2, 0.4), (100.4, 1.0), (99, 1)]
        assert borders([below], [above], tolerance=tolerance) == [(0, 1)]

    def test_four_corners(self, tolerance):
        squares = [[box(x, y, x + 1, y + 1)] for x in (0, 1) for y in (0, 1)]
        assert borders(*squares, tolerance=tolerance) == [(0, 1), (0, 2), (1, 3), (2, 3)]
        assert len(borders(*squares, tolerance=tolerance, adjacency="corner")) == 6

    def test_an_arch_on_two_points(self, tolerance):
        regions = [box(0, 0, 4, 1)], [[(0, 1), (2, 2), (4, 1), (2, 3)]]
        assert borders(*regions, tolerance=tolerance) == []
        assert borders(*regions, tolerance=tolerance, adjacency="corner") == [(0, 1)]

    def test_an_enclave_and_odd_rings(self, tolerance):
        hole = box(1, 1, 2, 2)
        stuttering = [point for point in [*hole[::-1], hole[-1]] for _ in range(2)]
        regions = [box(0, 0, 3, 3), hole], [], [stuttering], [[], [(9, 9)], [(8, 8), (8, 9)]]
        assert borders(*regions, tolerance=tolerance) == [(0, 2)]

    def test_identical_regions(self, tolerance):
        regions = [[box(0, 0, 1, 1)]] * 4
        assert borders(*regions, tolerance=tolerance) == list(combinations(range(4), 2))

    def test_nothing_to_border(self, tolerance):
        for regions in ([], [[]], [[[]]], [[[(1, 1)]], [[(1, 1)]]], [[box(0, 0, 1, 1)]]):
            for geographic in (False, True):
                assert borders(*regions, tolerance=tolerance, geographic=geographic) == []


@pytest.mark.parametrize(
    "other",
    [
        box(4, 4, 5, 5),  # inside
        box(-9, -9, 19, 19),  # around
        box(9, 9, 12, 12),  # over a corner
        box(-50, 4, 20, 5),  # across, with no vertex inside
        [(0, 0), (5, 1), (1, 5)],  # inside, from a shared vertex
        [(5, 0), (10, 5), (5, 10), (0, 5)],  # inscribed
        dense(box(9, 9, 12, 12), 1000),
        box(10.00001, 2, 20, 8),  # short of it
        box(9.99999, 2, 20, 8),  # just over it
    ],
)
def test_overlaps_and_near_misses_need_a_tolerance(other):
    regions = outlines([[box(0, 0, 10, 10)], [other]])
    found = finish(find_borders(regions))
    assert found.pairs.tolist() == [[one, other] for one, other, *_ in found.inferred] == [[0, 1]]
    assert finish(find_borders(regions, tolerance=0)).pairs.shape == (0, 2)


def test_an_island_in_a_lake_borders_nothing():
    assert borders([box(0, 0, 9, 9), box(2, 2, 7, 7)], [box(4, 4, 5, 5)]) == []


def test_a_gap_borders_up_to_the_tolerance():
    regions = [box(0, 0, 1, 1)], [box(1.1, 0, 2, 1)]
    assert [len(borders(*regions, tolerance=t)) for t in (0.09, 0.11, 0.5, 2)] == [0, 1, 1, 1]


def test_a_doubled_region_still_has_near_misses():
    regions = [box(0, 0, 1, 1)], [box(0, 0, 1, 1)], [box(1.000001, 0, 2, 1)]
    assert borders(*regions) == [(0, 1), (0, 2), (1, 2)]


@pytest.mark.parametrize("seed", range(5))
def test_mismatched_corners_stay_corners(seed):
    rng, cells = Random(seed), [(x, y) for x in range(12) for y in range(12)]
    squares = [
        [[[v + rng.uniform(-4e-4, 4e-4) for v in point] for point in box(x, y, x + 1, y + 1)]]
        for x, y in cells
    ]
    apart = {(i, j): math.dist(cells[i], cells[j]) for i, j in combinations(range(144), 2)}
    assert borders(*squares, tolerance=1e-3) == [p for p in apart if apart[p] == 1]
    corners = borders(*squares, tolerance=1.2e-3, adjacency="corner")
    assert corners == [p for p in apart if apart[p] < 2]


def test_a_far_outlier_leaves_small_regions_their_own_scale():
    regions = (
        [box(0, 0, 1, 1)],
        [box(1.001, 0, 2, 1)],
        [box(2.5, 0, 3, 1)],
        [box(0.2, 0.2, 0.4, 0.4)],
    )
    assert borders(*regions, [box(1e9, 1e9, 2e9, 2e9)]) == [(0, 1), (0, 3)]


@pytest.mark.parametrize("pieces", [1, 300, 20_000])
def test_outlines_that_part_slowly_look_like_neighbors(pieces):
    wedges = [[dense(wedge(k / 20, (k + 1) / 20), pieces)] for k in (0, 2, 12)]
    assert borders(*wedges) == [(0, 1)]
    assert borders(*wedges, tolerance=0) == []


def test_circles_that_touch_look_like_neighbors():
    assert borders([circle(0, 0, 10)], [circle(20, 0, 10)]) == [(0, 1)]


@pytest.mark.parametrize("miss", [-0.9, -0.3, -1e-6, 1e-6, 0.3, 0.9])
def test_four_corners_that_miss_by_up_to_a_pixel(miss):
    moved = box(500 + miss, 500 + miss / 2, 1000, 1000)
    regions = [box(0, 0, 500, 500)], [box(0, 500, 500, 1000)], [box(500, 0, 1000, 500)], [moved]
    assert borders(*regions) == [(0, 1), (0, 2), (1, 3), (2, 3)]


@pytest.mark.parametrize(("gap", "expected"), [(0.99, [(0, 1)]), (1.01, [])])
def test_a_gap_borders_up_to_a_pixel(gap, expected):
    assert borders([box(0, 0, 500, 9)], [box(500 + gap, 0, 1000, 9)]) == expected


def test_a_strait_on_a_tidy_map_is_water_but_a_hairline_is_not():
    row = [[box(10 * k, 0, 10 * k + 10, 10)] for k in range(100)]
    island, annex = [box(7, 10.3, 10, 20)], [box(27, 10.001, 30, 20)]
    assert [pair for pair in borders(*row, island, annex) if pair[1] >= 100] == [(2, 101)]


def test_the_spot_of_an_inferred_border_is_on_it():
    regions = [box(0, 0, 10, 10)], [box(10.001, 6, 20, 30)], [box(2, 2, 3, 3)], [box(0, -5, 5, 0)]
    gap, inside = finish(find_borders(outlines(regions))).inferred
    assert gap == (0, 1, pytest.approx(10, abs=0.01), pytest.approx(8, abs=2))
    assert inside == (0, 2, pytest.approx(2.5, abs=0.5), pytest.approx(2.5, abs=0.5))


class TestAFifthColor:
    """Five countries meet two at a time, on ten islands. The last two are what varies."""

    def countries(self, last):
        regions = [[] for _ in range(5)]
        for n, (i, j) in enumerate(combinations(range(5), 2)):
            regions[i].append(box(100 * n, 0, 100 * n + 40, 40))
            regions[j].append(box(100 * n + 40, 0, 100 * n + 80, 40) if n < 9 else last)
        return regions

    @pytest.mark.parametrize("last", [box(940.001, 36, 1000, 80), box(937, 37, 1000, 80)])
    def test_is_not_forced_by_a_guess(self, last):
        regions = self.countries(last)
        assert borders(*regions) == list(combinations(range(5), 2))[:-1]
        assert (2, 3) in borders(*regions[1:])

    @pytest.mark.parametrize("last", [box(940.5, 20, 1000, 80), box(940, 39.999, 1000, 80)])
    def test_is_forced_by_a_visible_or_exact_border(self, last):
        assert len(borders(*self.countries(last))) == 10

    def test_is_not_forced_by_the_slices_of_a_pie(self):
        found = borders(*([wedge(k / 50, (k + 1) / 50)] for k in range(300)))
        assert {(k, k + 1) for k in range(299)} <= set(found)
        assert finish(search_coloring(graph_of(300, found), colors=4))

    def test_is_not_forced_by_thin_regions_that_fit(self):
        strips = [[box(0, k / 8, 1000, (k + 1) / 8)] for k in range(12)]
        found = borders(*strips)
        assert {(k, k + 1) for k in range(11)} <= set(found)
        assert finish(search_coloring(graph_of(12, found), colors=4))


class TestOnTheGlobe:
    def test_a_ring_across_the_antimeridian(self):
        fiji, brazil = [box(178, -18, -179, -16)], [box(-60, -18, -40, -17)]
        inside, beside = [box(179, -17.5, 179.5, -17)], [box(-179.5, -16, -170, -10)]
        assert borders(fiji, brazil, inside, beside, geographic=True) == [(0, 2), (0, 3)]

    @pytest.mark.parametrize(("east", "tolerance"), [(180, 0), (179.9999, 0.001)])
    def test_regions_that_meet_along_it(self, east, tolerance):
        regions = [box(170, 0, east, 10)], [box(-180, 5, -170, 15)], [box(-180, -9, -170, 0)]
        assert borders(*regions, geographic=True, tolerance=tolerance) == [(0, 1)]
        assert borders(*regions, tolerance=tolerance) == []

    @pytest.mark.parametrize("pole", [1, -1])
    def test_a_ring_around_a_pole(self, pole):
        cap = [[(x, 70 * pole) for x in range(-170, 180, 40)]]
        base, island = [box(0, 80 * pole, 5, 81 * pole)], [box(0, 60 * pole, 5, 61 * pole)]
        assert borders(cap, base, island, geographic=True) == [(0, 1)]

    def test_a_spot_near_it_is_a_longitude(self):
        regions = [box(170, 0, 180, 10)], [box(160, 10.001, 180, 20)], [box(-180, 40, -170, 50)]
        [spot] = finish(find_borders(outlines(regions), geographic=True)).inferred
        assert 170 <= spot.x <= 180

    def test_bands_that_span_the_world(self):
        regions = [box(-180, 0, 180, 10)], [box(-180, 10, 180, 20)], [box(0, 1, 2, 3)]
        assert borders(*regions, geographic=True) == [(0, 1), (0, 2)]

    def test_longitudes_up_to_360(self):
        regions = [box(170, 0, 190, 9)], [box(-170, 0, -160, 9)], [box(0, 0, 9, 9)]
        assert borders(*regions, geographic=True) == [(0, 1)]


def test_the_boxes_find_what_trying_every_pair_finds():
    rng = Random(1)
    rings = [[(rng.randrange(99), rng.randrange(99)) for _ in range(3**k)] for k in range(1, 7)]
    segments, _ = segments_of(outlines([rings[::2], *([ring] for ring in rings[1::2])]), False)
    found = [pair for _, *rows in nearby(segments, 0, union([])) for pair in zip(*rows)]
    expected = segments.region[:, None] < segments.region
    for ends in (np.real([segments.a, segments.b]), np.imag([segments.a, segments.b])):
        reaches = ends.min(axis=0)[:, None] <= ends.max(axis=0)
        expected &= reaches & reaches.T
    assert np.array_equal(sorted(found), np.argwhere(expected))


@pytest.mark.parametrize("tolerance", [-1, math.nan, math.inf, "1", True])
def test_a_bad_tolerance(tolerance):
    with pytest.raises(InputError, match="tolerance"):
        borders(tolerance=tolerance)


def test_a_bad_adjacency_or_coordinate():
    with pytest.raises(InputError, match="edge, corner"):
        borders(adjacency="queen")
    with pytest.raises(InputError, match="region 2"):
        borders([box(0, 0, 1, 1)], [], [box(math.nan, 0, 1, 1)])


def test_a_pile_of_regions_is_searched_a_batch_at_a_time():
    pile = [[box(k / 9, 0, 99, 99 + k)] for k in range(200)]
    assert sum(1 for _ in find_borders(outlines(pile))) > 100
