"""What shares the table reader: points with their properties, edge lists, and answers."""

import json

import pytest

from fourfold import InputError
from fourfold.core import finish
from fourfold.formats.maps.dimacs import is_dimacs, read_dimacs
from fourfold.formats.maps.edges import is_edge_list, read_edges
from fourfold.formats.points import read_points_file, reading_points, write_points
from fourfold.formats.points.lines import BLOCK
from fourfold.maps.answers.colors import read_colors
from fourfold.maps.regions import Map
from fourfold.squares.answers import read_claim
from fourfold.tiling.answers import read_patches


def geojson(*positions, crs=None):
    features = [
        {
            "type": "Feature",
            "properties": {"row": row, "size": 0.0},
            "geometry": position and {"type": "Point", "coordinates": position},
        }
        for row, position in enumerate(positions)
    ]
    member = {"crs": {"type": "name", "properties": {"name": crs}}} if crs else {}
    return json.dumps({"type": "FeatureCollection", **member, "features": features})


@pytest.mark.parametrize(
    ("text", "degrees"),
    [
        ("lat,lon\n51,0", True),
        ("name;Longitude (°);Latitude (°)\noak;359,5;-90", True),
        ("latitud,longitud\n40,-3", True),
        ('[{"lng": 1, "lat": 2}]', True),
        ("id,geom\n1,SRID=4326;POINT(1 2)", True),
        ("id,geom\n1,SRID=32632;POINT(1 2)", False),
        ("x,y\n1,2", False),
        ("easting,northing\n1,2", False),
        (geojson([1, 2]), True),
        (geojson([1, 200]), False),
        (geojson([1, 2], crs="urn:ogc:def:crs:OGC:1.3:CRS84"), True),
        (geojson([1, 2], crs="urn:ogc:def:crs:EPSG::32632"), False),
    ],
)
def test_degrees_go_by_header_or_system(text, degrees):
    assert read_points_file(text).degrees == degrees
    assert not read_points_file(text, flat=True).degrees


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("name,lon,lat\na,1,2\nb,,\n\n# c\nd,3,95", "line 6"),
        (geojson([1, 2], None, [3, 95], crs="EPSG:4326"), "feature 2"),
    ],
)
def test_a_latitude_past_the_pole_is_named(text, place):
    with pytest.raises(InputError, match=f"{place}: a latitude .* 95;.*--flat"):
        read_points_file(text)
    assert read_points_file(text, flat=True).points[1] == (3, 95)


@pytest.mark.parametrize("as_csv", [True, False])
def test_degrees_read_back_as_degrees(as_csv):
    points = read_points_file("1.5 2").points
    again = read_points_file("".join(write_points(points, as_csv, degrees=True)))
    assert again.degrees
    assert list(again.points) == list(points)


def test_rows_keep_their_properties_and_their_places():
    file = read_points_file(
        "zip,x,y,docks,name\n00123,1,2,7,Pier 4 #2\n45678,,,8,gone\n,,,,\n99999,3,4,,1990–1999"
    )
    assert list(file.rows) == [0, 3]
    assert [file.properties(row) for row in file.rows] == [
        {"zip": "00123", "docks": 7, "name": "Pier 4 #2"},
        {"zip": "99999", "docks": None, "name": "1990–1999"},
    ]
    assert "Skipped 2 rows with no position (the first is line 3)." in file.notes


def test_features_keep_their_properties_and_their_system():
    file = read_points_file(geojson(None, [1, 2], crs="EPSG:32632"))
    assert file.crs["properties"]["name"] == "EPSG:32632"
    assert json.dumps([file.properties(row) for row in file.rows]) == '[{"row": 1, "size": 0.0}]'


@pytest.mark.parametrize(
    "text",
    [
        "n,x,y\na,,\nb,1,2",
        'n;x;y\na;"";""\nb;1;2',
        "n\tx\ty\na\t\t\nb\t1\t2",
        "x,y\nNA,NA\n1,2",
        "x,y\n,\n1,2",
        "n,WKT\na,\nb,POINT (1 2)",
        '[{"x": null, "y": null}, {"x": 1, "y": 2}]',
    ],
)
def test_a_row_with_no_coordinates_is_skipped(text):
    file = read_points_file(text)
    assert (list(file.points), list(file.rows)) == ([(1, 2)], [1])
    assert "Skipped 1 row with no position" in " ".join(file.notes)


def test_rows_are_counted_across_blocks():
    rows = (f"{n},,\n" if n % 5000 == 7 else f"{n},{n},1\n" for n in range(3 * BLOCK))
    file = read_points_file("n,x,y\n" + "".join(rows))
    assert list(file.rows) == file.points.xy[:, 0].tolist()
    assert file.properties(file.rows[-1]) == {"n": 3 * BLOCK - 1}


@pytest.mark.parametrize("row", ["1 2\n", "(1, 2)\n", "x=1 y=2\n", '{"x": 1, "y": 2}\n'])
def test_reading_can_be_stopped_between_blocks(row):
    assert len(list(reading_points(row * (2 * BLOCK + 1)))) >= 3


@pytest.mark.parametrize(
    ("text", "count"),
    [("0,1\n3.5,7.0\n9.5,4.5", 2), ("0,1\n3,7\n9,4", 3), ("0,1\n1,2.7\n2,7.4", 3)],
)
def test_the_header_of_pandas_is_never_taken_in_silence(text, count):
    file = read_points_file(text)
    assert len(file.points) == count
    assert "header" in " ".join(file.notes)


def test_a_point_that_may_group_thousands():
    with pytest.raises(InputError, match=r"line 3: '1.300' could mean 1300 or 1.300"):
        read_points_file("x;y\n10;20\n1.300;40")
    assert "thousands" in read_points_file("x;y\n1.125;2.375").notes[0]
    for sure in ("x;y\n1.300;0.125", "x;y\n1.300;4000", "x,y\n1.300,40", "lon;lat\n7.120;51"):
        assert not read_points_file(sure).notes


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("7 3\n3 5", ("7", "3", "5")),
        ("u v\n7 3\n3 5\n5 3", ("7", "3", "5")),
        ("# Nodes: 3\n7\t3\n3\t5 # last", ("7", "3", "5")),
        ("7 3 {}\n3 5 {'weight': 2, 'kind': 'a'}", ("7", "3", "5")),
        ("7 3 0.5\n3 5 1.5", ("7", "3", "5")),
        ("c d\nd e", ("c", "d", "e")),
        (
            "Exam clashes;\n;\nFrom;To\nCS 1 #2;Art, old\nArt, old;007",
            ("CS 1 #2", "Art, old", "007"),
        ),
        ('sep=,\n"New York","a;b"\n"a;b",Bío–Bío', ("New York", "a;b", "Bío–Bío")),
        ("Id,Target,Source,Weight\n0,b,a,1\n1,c,b,1", ("a", "b", "c")),
        ("art,math,12\nmath,law,3", ("art", "math", "law")),
        ("6.006,18.06\n18.06,8.01", ("6.006", "18.06", "8.01")),
        ("a,Co\u0302te\nCôte,b", ("a", "Côte", "b")),
    ],
)
def test_an_edge_list_is_a_graph(text, names):
    layer = finish(read_edges(text))
    assert (layer.names, layer.stated) == (names, [[1], [0, 2], [1]])
    assert not is_dimacs(text)


def test_names_typed_in_two_ways():
    assert finish(read_edges("fine  art,math\0\nfine art,math")).count == 2
    assert "'MATH' and 'math' as two" in finish(read_edges("MATH,art\nart,math")).notes[0]
    regions = Map([[], []], None, names=("São\xa0Paulo", "Acre\u200e"))
    assert read_colors("name,color\nAcre\u200e,1\nSa\u0303o Paulo,2", regions) == ["2", "1"]


def test_a_name_beside_an_empty_cell_has_no_edge():
    assert finish(read_edges("a,b\nc,")).stated == [[1], [0], []]


def test_a_first_row_that_may_be_a_header_is_told():
    layer = finish(read_edges("exam1,exam2\nart,math\nmath,law"))
    assert layer.count == 5
    assert "header" in layer.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 1 2 2\n1 1 2 2\n3 3 3 0", "line 1: expected two names"),
        ("0 1 1\n1 0 1\n1 1 0", "line 1: expected two names"),
        ("a b\nNew York b\nb c", "line 2: expected two names"),
        ("1 2\n2 3\n3", "line 3: expected two names"),
        ("x,y\n1,2\n2,3", "line 2: these look like points"),
        ("1.5 2\n3 4.5", "line 1: these look like points"),
        ("source,target", "no regions"),
    ],
)
def test_what_is_no_edge_list_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        finish(read_edges(text))


@pytest.mark.parametrize(
    ("text", "is_graph"),
    [
        ("CS 101,CS 102\nCS 102,MA 7", True),
        ("source,target\n1,2", True),
        ("a,b\n1,2", False),
        ("oak 1 2\nelm 3 4", False),
        ("(1, 2)\n(3, 4)", False),
        ("x: 1, y: 2", False),
        ("from,to,lon,lat\na,b,1,2", False),
        ("name,WKT\noak,POINT (1 2)", False),
        ('{"x": [1],\n"y": [2]}', False),
    ],
)
def test_an_edge_list_is_told_from_points(text, is_graph):
    assert is_edge_list("file.txt", text) == is_graph


def test_a_long_run_of_plain_edges_reads_like_any_other():
    lines = [f"e {k} {k % 300 + 1}" for k in range(1, 301)]
    plain = finish(read_dimacs("\n".join(["p edge 300 300", *lines, ""])))
    assert plain.stated == finish(read_dimacs(" \n".join(["p edge 300 300", *lines]))).stated
    assert not plain.notes
    lines[200:200] = ["c halfway", *lines[:99], "e 7 301"]
    with pytest.raises(InputError, match="line 302: a vertex must be"):
        finish(read_dimacs("\n".join(["p edge 300 300", *lines])))


def test_dimacs_faults():
    assert finish(read_dimacs("p edge 3 2\ne 1 2 e 2 3")).stated == [[1], [0, 2], [1]]
    assert finish(read_dimacs("p edge 3 2\ne 1 2 9\ne 2 3 # e 1 3")).stated == [[1], [0, 2], [1]]
    half = finish(read_dimacs("p edge 4 6\ne 1 2\ne 1 3\ne 1 4"))
    assert half.notes == ("The file promises 6 edges but lists 3, so it may be cut off.",)
    with pytest.raises(InputError, match="line 2: an edge has two vertices"):
        finish(read_dimacs("p edge 3 2\ne 1 2 2 3"))


@pytest.mark.parametrize(
    "text",
    [
        "sep=,\nname,color\nOhio,red\nIowa,blue",
        "sep=;\nOhio;red\nIowa;blue",
        'My map;;\n;;\nname;color;why\nIowa;blue;"two\nlines"\n;;\nOhio;red;',
        "name|color\nOhio|red\nIowa|blue",
    ],
)
def test_a_coloring_from_a_spreadsheet(text):
    assert read_colors(text, Map([[1], [0]], None, names=("Ohio", "Iowa"))) == ["red", "blue"]


@pytest.mark.parametrize(
    "text", ["x;y\n300,5;100", 'sep=,\n"X","Y"\n"300,5",100\n,', "My square\t\ny\tx\n100\t300.5"]
)
def test_a_square_from_a_spreadsheet(text):
    assert read_claim(text)[:2] == (300.5, 100)


def test_a_bad_value_is_blamed_on_its_line():
    with pytest.raises(InputError, match="line 2: x must be"):
        read_claim("x,y\nn/a,100.5")


@pytest.mark.parametrize("text", ['"a","a"\n"b",""', "sep=;\na;a\nb;", "a\ta\nb"])
def test_a_tiling_from_a_spreadsheet(text):
    patches = read_patches(text, [(0, 0), (1, 0), (0, 1)])
    assert [patch.cells for patch in patches] == [((0, 0), (1, 0)), ((0, 1),)]
