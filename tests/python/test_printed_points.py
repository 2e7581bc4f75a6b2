"""Points as programs print and export them: every row is read, or a line is named."""

from fractions import Fraction

import pytest

from fourfold.core import InputError
from fourfold.formats.points import UnclearColumns, read_points, read_points_file
from fourfold.formats.points.dialect import SAMPLE

RECORDS = [
    "x=1.5 y=2\nx=-3 y=40",
    "Trees, 2024\nX = 1.5, Y = 2\n# elm\nY = 40, X = -3",
    "x: 1,5; y: 2\nx: -3; y: 40",
    "Tree 1: lat=2, lon=1.5, at=12:00\nTree 2: lat=40, lon=-3",
    "Point(x=1.5, y=2)\nPoint(x=np.float64(-3.0), y=40)",
    "{'x': 1.5, 'y': 2}\n{'x': -3, 'y': 40}",
    "[{'name': '# 1', 'x': 1.5, 'y': 2}, {'x': -3, 'y': 40}]",
    "const trees = [\n  {x: 1.5, y: 2},\n  {x: -3, y: 40},\n];",
    'x,y,note\n1.5,2,"x=7 y=8"\n-3,40,"x=7 y=8"',
]
CODE = [
    "points = [(1.5, 2),\n (-3, 40)]",
    "import numpy as np\nX = np.array([[1.5, 2],\n [-3, 40]], dtype=np.float64)",
    "points: list[Point] = [\n    Point(1.5, 2),  # oak\n    Point(-3, 40),\n]",
    "array([[ 1.5,  2. ],\n       [-3. , 40. ]], shape=(2, 2), dtype=float32)",
    "tensor([[ 1.5, 2.],\n [-3., 40.]], device='cuda:0', grad_fn=<AddBackward0>)",
    "[(np.float64(1.5), np.int64(2)), (np.float64(-3.0), np.int64(40))]",
    "points <- rbind(c(1.5, 2),\n c(-3, 40))",
    "May 3, 2024\n(x, y)\n(1.5, 2)\n(-3, 40)",
]
HASHES = [
    "name,x,y\n#1,1.5,2\n#2,-3,40",
    "name x y\n#1 1.5 2\n# a remark\n#2 -3 40",
    "#made,1,2\ncolor;x;y\nblue;1,5;2\n#ff0000;-3;40",
    'name,x,y\n"# 1",1.5,2\n//oak,7,8\n# elm,?,8\n"# 2",-3,40',
    "id,x,y\n1,1.5,2\n# 2,7,8\n%3,7,8\n4,-3,40",
    "1.5 2\n# 1 2\n#7 8\n-3 40",
    "x,y,z\n1.5,2,0\n#7,8,9\n-3,40,0",
    "id x y\n1 1.5 2\n# 2 7 8\n3 -3 40",
]
GEOMETRIES = [
    'WKT,fid,pop\n"POINT (1.5 2)",1,500\n"POINT (-3 40)",2,700',
    ",id,pop,geometry\n0,1,500,POINT (1.5 2)\n1,2,700,POINT Z (-3 40 9)",
    "wkt_geom\tname\nPoint (1.5 2)\toak\nPoint (-3 40)\telm",
    "id,geom\n1,SRID=4326;POINT(1.5 2)\n#2,SRID=4326;POINT(-3 40)",
    'WKT\n"POINT (1.5 2)"\n"POINT (-3 40)"',
    "   pop       geometry\n0  500  POINT (1.5 2)\n1  700  POINT (-3 40)",
    "WKT,x,y\nPOINT (7 8),1.5,2\nPOINT (7 8),-3,40",
]
FRAMES = [
    "     x  y\n1  1.5  2\n2 -3.0 40",
    "     V1 V2\n4   1.5  2\n17 -3.0 40",
    "y\tx\theight\n1\t2\t1.5\t9\n2\t40\t-3\t9",
    "x y\noak 1.5 2\nelm -3 40",
    ",0,1\n0,1.5,2\n1,-3,40",
    '"","V1","V2"\n"1",1.5,2\n"2",-3,40',
    '{"x": {"0": 1.5, "1": -3}, "y": {"1": 40, "0": 2}}',
    '{"0": {"0": 1.5, "1": -3}, "1": {"0": 2, "1": 40}}',
    '{"0": {"x": 1.5, "y": 2}, "1": {"x": -3, "y": 40}}',
    '{"columns": ["y", "x"], "index": [0, 1], "data": [[2, 1.5], [40, -3]]}',
]


@pytest.mark.parametrize("text", RECORDS + CODE + HASHES + GEOMETRIES + FRAMES)
def test_every_row_is_read(text):
    assert list(read_points(text)) == [(Fraction(3, 2), 2), (-3, 40)]


def test_records_go_on_past_the_sample():
    assert len(read_points("x=1 y=2\n" * 2 * SAMPLE)) == 2 * SAMPLE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x=1 y=2\nx=3", "line 2: expected one x=… y=…"),
        ("x=1 y=2\nx= y=", "line 2"),
        ("x=nan y=nan\nx=1 y=2", "line 1.*finite"),
        ("x=1 y=2\nx=3 y=4 S", "line 2.*'4 S'"),
        ("x=1 y=2 x=3 y=4", "line 1"),
        ("1 2\nx=3 y=4", "line 1"),
        ("[{'x': 1, 'y': 2}, (3, 4)]", "line 1"),
        ("{'x': 1,\n 'y': 2}", "line 1"),
        ("X10 Y20\nX30 Y45", "line 1: expected two numbers"),
        ("x=1m y=2m", "line 1: expected two numbers"),
        ("A = (1, 2)\n(3, 4)", "line 1.*looks like a point"),
        ("The old oak 1 2\nelm 3 4\nash 5 6", "line 1.*looks like a point"),
        ("x = [1, 2]\ny = [3, 4]", "line 1"),
        ("a = [(1, 2)]\nb = [(3, 4)]", "line 2"),
        ("array([[nan, nan],\n [3, 4]])", "line 1.*pairs of numbers"),
        ("[[1 2]\n ...\n [3 4]]", "line 2.*left out"),
        ("name,x,y\noak,1,2\n#2,,5", "line 3: x is missing"),
        ("name,x,y\n#1,1,2\n#2", "line 3: expected 3 columns"),
        ("#ff0000,1,2\nblue,3,4", "line 1.*a row or a comment"),
        ("name,WKT\n#1,POINT (1 2)", "line 2.*a row or a comment"),
        ("#1 1 2\n#2 3 4", "line 1.*a row or a comment"),
        ("a,b,WKT\n1,2,POINT (1 2)\n3,4,LINESTRING EMPTY", "line 3.*LINESTRING EMPTY"),
        ('a,b,WKT\n1,2,"POLYGON ((0 0, 1 0, 0 1, 0 0))"', "line 2.*POLYGON"),
        ("x y\n10 20 5\n30 45 6", "line 2: expected two numbers"),
        ('{"x": {"0": 1}, "y": {"0": 2, "1": 4}}', "point 1"),
    ],
)
def test_no_row_is_lost(text, message):
    with pytest.raises(InputError, match=message):
        read_points(text)


@pytest.mark.parametrize("text", ["", "x,y,pop2020", "name x y", "# 1 2", "[]"])
def test_a_file_without_rows_says_so(text):
    assert read_points_file(text).notes[-1] == "The file holds no points."


def test_a_geometry_column_is_one_choice_among_others():
    text = "a,b,WKT\n1,2,POINT (3 4)"
    file = read_points_file(text)
    assert file.y_up
    assert read_points_file(text, file.chosen).points[0] == (3, 4)
    assert read_points_file(text, ["a", "b"]).points[0] == (1, 2)
    with pytest.raises(UnclearColumns):
        read_points("id,from,to\n1,POINT (1 2),POINT (3 4)")
