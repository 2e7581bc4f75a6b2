"""Outlines against GEOS, and the rules for laying one under points."""

import json
import random

import numpy as np
import pytest
import shapely
from shapely import Polygon, box

from fourfold import InputError
from fourfold.core import finish, limits
from fourfold.formats.maps.crs import crs_member
from fourfold.formats.outline import OutlineFile, as_outline_file, reading_outline
from fourfold.formats.outline.placing import place
from fourfold.formats.pointfields import read_outline
from fourfold.formats.points import PointsFile, read_points_file
from fourfold.geometry.outline.union import unite
from fourfold.geometry.outlines import Outlines
from fourfold.geometry.points import as_points

UTM_32 = 'PROJCS["WGS_1984_UTM_Zone_32N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984"]]]'
CONE = 'PROJCS["Cone",PARAMETER["Central_Meridian",%s]]'


def united(*regions, degrees=False):
    rings = [[np.array(ring, dtype=np.float64) for ring in region] for region in regions]
    return finish(unite(Outlines.of(rings), degrees))


def corners(x0, y0, x1, y1):
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def signed_area(outline):
    (x, y), (u, v) = (outline.xy - outline.xy[0]).T, (outline.ahead - outline.xy[0]).T
    return (x * v - y * u).sum() / 2


def odd_faces(ring):
    """What is inside a ring an odd number of times, by GEOS's faces and a plain ray."""
    lines = shapely.unary_union(shapely.LineString([*ring, ring[0]]))
    for face in shapely.polygonize(shapely.get_parts(lines)).geoms:
        x, y = face.representative_point().coords[0]
        edges = zip(ring, [*ring[1:], ring[0]])
        hits = [
            a + (y - b) * (c - a) / (d - b) > x for (a, b), (c, d) in edges if (b > y) != (d > y)
        ]
        if sum(hits) % 2:
            yield face


@pytest.mark.parametrize("grid", [4, 9, 10**6])
@pytest.mark.parametrize("scale", [1, 0.1])
def test_scribbles_unite_as_in_geos(grid, scale):
    rng = random.Random(grid)
    for _ in range(25):
        rings = [
            [(rng.randint(0, grid), rng.randint(0, grid)) for _ in range(rng.randint(5, 9))]
            for _ in range(rng.randint(1, 4))
        ]
        expected = shapely.union_all(
            [face for ring in rings for face in odd_faces(ring)], grid_size=1e-9
        )
        outline = united(*([np.array(ring) * scale + 500] for ring in rings))
        assert signed_area(outline) == pytest.approx(expected.area * scale**2, rel=1e-4)
        spots = np.array([(rng.uniform(0, grid), rng.uniform(0, grid)) for _ in range(50)])
        assert (outline.holds(spots * scale + 500) == shapely.contains_xy(expected, spots)).all()
        assert read_outline(outline.listed, False) == outline


def test_inner_borders_are_no_walls_though_their_digits_differ():
    large = [(0, 0), (30, 10), (0, 40)]
    small = [(10, 3.33333), (20, 6.66666), (20, -9)]
    assert len(united([large], [small]).rings) == 1
    rng = random.Random(1)
    plots = [
        [
            np.array(corners(x, y, x + 1, y + 1))
            + [[rng.gauss(0, 1e-6) for _ in "xy"] for _ in "abcd"]
        ]
        for x in range(6)
        for y in range(6)
    ]
    assert np.abs(united(*plots).xy - 3).max(axis=1).min() > 2.99


def test_a_slit_within_one_region_stays():
    assert len(united([corners(0, 0, 9, 9), corners(1, 4, 8, 4 + 1e-7)]).rings) == 2


@pytest.mark.parametrize(
    "rings",
    [
        [corners(179, 0, -179, 1)],
        [corners(179, 0, 181, 1)],
        [corners(179, 0, 180, 1), corners(-180, 0, -179, 1)],
    ],
)
def test_the_antimeridian_is_no_wall(rings):
    outline = united(rings, degrees=True)
    assert outline.window.bounds == (179, 0, 181, 1)
    assert np.hypot(*np.subtract(*outline.walls).T).sum() == pytest.approx(6)
    assert outline.holds(np.array([[180.5, 0.5], [0, 0.5]])).tolist() == [True, False]


@pytest.mark.parametrize(
    ("ring", "area"),
    [(corners(-180, -90, 180, 90), 360 * 180), ([(x, -80) for x in range(-180, 180, 30)], 3600)],
)
def test_rings_round_the_globe(ring, area):
    outline = united([ring], degrees=True)
    assert signed_area(outline) == pytest.approx(area)
    assert outline.window.width == 360
    assert signed_area(read_outline(outline.listed, True)) == pytest.approx(area)


def test_the_library_takes_shapes_rings_and_paths(tmp_path):
    shape = Polygon(corners(0, 0, 9, 9), [corners(1, 1, 2, 2)])
    (path := tmp_path / "plot.geojson").write_text(shapely.to_geojson(shape))
    rings = [corners(0, 0, 9, 9), np.array(corners(1, 1, 2, 2))]
    for source in (shape, shape.__geo_interface__, [shape], rings, path, str(path)):
        assert signed_area(finish(unite(as_outline_file(source).regions))) == 80
    assert len(as_outline_file(corners(0, 0, 1, 1)).regions.xy) == 4
    assert not as_outline_file(box(0.5, 0.5, 2, 2)).degrees


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "the file is empty"),
        (b'{"type": "Point", "coordinates": [1, 2]}', "an outline needs a polygon"),
        (b"a,b\nb,c\n", "an outline needs a polygon"),
        (b'{"type": "Polygon", "coordinates": [[[0,0],[1,1],[2,2],[0,0]]]}', "the outline has no"),
    ],
)
def test_a_file_that_is_no_outline(data, message):
    with pytest.raises(InputError, match=f"plot.json: {message}"):
        finish(place(finish(reading_outline({"plot.json": data})), PointsFile(as_points([]))))


def test_limits(monkeypatch):
    rng = random.Random(0)
    scribble = [[(rng.random(), rng.random()) for _ in range(5000)]]
    with pytest.raises(InputError, match="cross more than"):
        read_outline(scribble, False)
    monkeypatch.setattr(limits, "OUTLINE_CORNERS", 4999)
    with pytest.raises(InputError, match="5,000 corners, and the limit is 4,999"):
        read_outline(scribble, False)


def geojson(crs):
    members = {"crs": crs_member(crs)} if crs else {}
    return json.dumps({"type": "Point", "coordinates": [1.5, 1.5], **members})


@pytest.mark.parametrize(
    ("points", "crs", "geographic", "degrees"),
    [
        ("x,y\n1,1", "EPSG:32632", False, False),
        ("x,y\n1,1", "EPSG:4326", True, True),
        ("lon,lat\n1,1", "", False, True),
        ("lon,lat\n1,1", "EPSG:4269", True, True),
        ("lon,lat\n1,1", "EPSG:32632", False, None),
        ("x,y\n500000,6000000", "", True, None),
        (geojson(""), "EPSG:32632", False, None),
        (geojson("urn:ogc:def:crs:OGC:1.3:CRS84"), "EPSG:4326", True, True),
        (geojson("urn:ogc:def:crs:EPSG::32632"), UTM_32, False, False),
        (geojson("EPSG:32633"), UTM_32, False, None),
        (geojson("EPSG:32632"), "EPSG:4326", True, None),
        (geojson(CONE % "-96.0"), CONE % "-96", False, False),
        (geojson(CONE % "-96"), CONE % "10", False, None),
    ],
)
def test_points_and_outline_share_one_system(points, crs, geographic, degrees):
    regions = Outlines.of([[np.array(corners(0, 0, 3, 3), dtype=np.float64)]])
    placing = place(OutlineFile("plot", regions, crs, geographic), read_points_file(points))
    if degrees is None:
        with pytest.raises(InputError, match=r"plot: the outline is in .*, but the points are in"):
            finish(placing)
    else:
        placed = finish(placing)
        assert placed.points.degrees is placed.outline.degrees is degrees
