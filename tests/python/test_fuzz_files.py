"""A damaged file gives a result or an InputError, and what opens can be solved and exported."""

import io
import json
import zipfile
from functools import partial
from random import Random

import numpy as np
import pytest

from fourfold.core import finish
from fourfold.formats.maps.export import write_geopackage
from fourfold.formats.maps.reading import file_text, read_layer
from fourfold.formats.points import points_text, read_points_file
from fourfold.maps.export import export
from fourfold.maps.sources import LayerMap, MapFile
from fourfold.service.operations import Operations
from fourfold.tiling.files import puzzle_fields, read_puzzle
from fuzzing import (
    LANDS,
    ROUNDS,
    TILE_LIST,
    begin,
    box,
    check_saving,
    check_use,
    corrupted,
    features,
    garbled,
    mutated,
    reading_back,
    survives,
)

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::UnicodeWarning")]

BLANK = {
    "square": {"type": "square", "points": [[1, 1], [3, 1.5]]},
    "map": {"type": "map", "file": json.dumps(LANDS)},
    "tiling": {"type": "tiling", "board": "2x2", "pieces": "L3,domino"},
}
PAIRS = [{"name": "I", "shape": ["BW"], "min": 1, "max": None}]
PUZZLES = {
    "size": "2x3",
    "picture": "###\n#.#\n",
    "spreadsheet": "A,A,#\n#,,#\n#,,\n",
    "placed": {
        "board": ["###", "###"],
        "pieces": [{"name": "L", "shape": ["#.", "##"], "min": 0, "max": 2}],
        "moves": "free",
        "gaps": False,
        "placed": [{"piece": "L", "cells": [[0, 0], [0, 1], [1, 1]]}],
    },
    "colored": {"colored": True, "board": "BWB\nWBW", "pieces": PAIRS},
    "king": {"grid": "king", "board": "A#\n#A", "pieces": [{"shape": "#.\n.#", "max": 2}]},
    "hex": {"grid": "hex", "board": " A A\n# . #\n # #", "pieces": "dihexes"},
    "triangle": {
        "grid": "triangle",
        "board": ["^v^", "v^v"],
        "pieces": [{"shape": "^v", "max": 3}],
    },
    "figure": {"grid": "triangle", "board": "hexagon 1", "pieces": "triamonds"},
    "cube": {"grid": "cube", "board": "A# | A#\n## | ##", "pieces": "domino"},
    "layers": {"grid": "cube", "colored": True, "board": [["BW"], ["WB"]], "pieces": PAIRS},
}
ARCS = [[[2, 0], [0, 2]], [[2, 2], [-2, 0], [0, -2], [2, 0]], [[2, 0], [2, 0], [0, 2], [-2, 0]]]
MAPS = {
    "tiles.txt": TILE_LIST,
    "graph.col": "c a path\np edge 3 2\ne 1 2\ne 2 3\n",
    "exams.csv": 'source,target,weight\nart,"law, old",1\nart,math,2\nyoga,,\n',
    "networkx.edges": "# a path\n1 2 {}\n2 3 {'weight': 2}\n",
    "lands.geojson": LANDS,
    "lands.topojson": {
        "type": "Topology",
        "transform": {"scale": [0.5, 1], "translate": [0, 0]},
        "arcs": ARCS,
        "objects": {
            "lands": {
                "type": "GeometryCollection",
                "geometries": [{"type": "Polygon", "arcs": [ring]} for ring in ([0, 1], [2, -1])],
            }
        },
    },
    "esri.json": {
        "spatialReference": {"wkid": 102003},
        "features": [{"attributes": {"a": 1}, "geometry": {"rings": [box(0, 0, 2, 2)]}}],
    },
}
OUTLINES = {
    "holed": features(
        ([box(0, 0, 9, 9), box(4, 4, 5, 6)], {}), ([box(8, 8, 12, 12)], {}), crs="EPSG:3857"
    ),
    "crossed": {"type": "Polygon", "coordinates": [[[0, 0], [4, 4], [4, 0], [0, 4]]]},
    "degrees": features(([box(0.9, 0.9, 1.1, 1.1)], {}), crs="EPSG:4326"),
    "tiles": TILE_LIST,
}
EARLIER = {
    "list": "2\n0\n1\n",
    "pairs": "Côte: red\nDale: #00f\nEast: red\n",
    "table": "index,id,name,color\n0,,Côte,2\n1,,Dale,0\n2,,East,1\n",
    "result": {"status": "solved", "colors": [2, 0, 1], "names": ["Côte", "Dale", "East"]},
    "picture": '<svg><path id="a" fill="#123456" d="M0 0"><title>C&#244;te</title></path></svg>',
    "map": features(([box(0.5, 0, 3, 2)], {"color": 3}), ([box(3, 0, 6, 2)], {"color": 1})),
    "scene": {"fourfold": 1, "type": "map", "file": json.dumps(LANDS), "colors": [1, 0, 2]},
}


def damaged(name, sample):
    """A sample's bytes, and then those of damaged copies."""
    rng = Random(name)
    text = sample if isinstance(sample, str) else json.dumps(sample)
    yield text.encode()
    for _ in range(ROUNDS):
        is_text = sample is text or rng.random() < 0.2
        copy = garbled(text, rng) if is_text else json.dumps(mutated(sample, rng))
        yield copy.encode(errors="surrogatepass")


def all_survive(check, name, sample):
    copies = list(damaged(name, sample))
    check(copies[0])
    survives(check, copies)


def blank_tab(tab):
    operations = Operations()
    finish(operations.load({"fourfold": 1, **BLANK[tab]}))
    return operations


def check_opening(tab, name, data):
    operations = blank_tab(tab)
    if begin(operations.open(tab, [(name, np.frombuffer(data, np.uint8))])):
        check_saving(operations.workspaces[tab].scene())
        check_use(operations, tab)


@pytest.mark.parametrize("name", PUZZLES)
def test_puzzles(name):
    def check(data):
        check_opening("tiling", name, data)
        puzzle = read_puzzle(data.decode(errors="replace"), like=at_hand)
        with reading_back():
            assert read_puzzle(json.dumps(puzzle_fields(puzzle))) == puzzle

    at_hand = blank_tab("tiling").workspaces["tiling"].scene().puzzle
    all_survive(check, name, PUZZLES[name])


@pytest.mark.parametrize("name", MAPS)
def test_maps_and_graphs(name):
    all_survive(partial(check_opening, "map", name), name, MAPS[name])


@pytest.mark.parametrize("name", OUTLINES)
def test_outlines(name):
    all_survive(partial(check_opening, "square", name), name, OUTLINES[name])


@pytest.mark.parametrize("name", EARLIER)
def test_earlier_colors(name):
    def check(data):
        operations, files = blank_tab("map"), [(name, np.frombuffer(data, np.uint8))]
        if begin(operations.edit("map", {"type": "keep", "files": files}, commit=True)):
            check_use(operations, "map")

    all_survive(check, name, EARLIER[name])


def check_points(name, data, sidecars=()):
    file = read_points_file(points_text(name, data, dict(sidecars)))
    assert all(isinstance(file.properties(row), dict) for row in file.rows)


def test_geopackages():
    def check(data):
        file = MapFile("a.gpkg", file_text("a.gpkg", data))
        built = LayerMap(file, *finish(file.load()))
        colors = [0] * built.layer.count
        for ending in (".svg", ".geojson"):
            assert "".join(export(built, colors, ending)).encode()
        written = export(built, colors, ".gpkg")
        with reading_back():
            assert finish(read_layer(file_text("a.gpkg", written))).count == len(colors)

    rng = Random(4)
    data = write_geopackage(finish(read_layer(json.dumps(LANDS))), [0, 1, 0], "lands", "shade")
    survives(check, (corrupted(data, rng) for _ in range(ROUNDS)))


def test_points_in_geopackages():
    shapes = [{"type": "MultiPoint", "coordinates": [[n, 1, 2], [n, 3, 4]]} for n in range(20)]
    layer = finish(read_layer(json.dumps(shapes), saved=True))
    rng, data = Random(5), write_geopackage(layer, range(20), "wells", "depth")
    survives(partial(check_points, "a.gpkg"), (corrupted(data, rng) for _ in range(ROUNDS)))


def test_points_in_shapefiles():
    import shapefile  # here, so that the other tests also run where it is missing

    rng, files = Random(6), {ending: io.BytesIO() for ending in ("shp", "shx", "dbf")}
    with shapefile.Writer(**files) as writer:
        writer.field("name", "C", 8)
        for n in range(4):
            writer.multipointz([[n, 1, 2], [n, 3, 4]])
            writer.record("Côte")
    whole = {f"a.{ending}": file.getvalue() for ending, file in files.items()}
    names = (rng.choice([*whole]) for _ in range(ROUNDS))
    survives(
        lambda parts: check_points("a.shp", parts["a.shp"], parts),
        (whole | {name: corrupted(whole[name], rng)} for name in names),
    )


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def test_zipped_maps():
    rng, data = Random(7), zipped({"inner.zip": zipped({"é/a.col": MAPS["graph.col"]})})
    survives(partial(check_opening, "map", "a.zip"), (corrupted(data, rng) for _ in range(ROUNDS)))


PROGRAM = "import part\ndef findSquare(ptList, k):\n    return None\n"
CLASS = {
    "leeann_LATE_11_9001_hw6-1.py": PROGRAM,
    "leeann_11_9002_a4.zip": zipped({"a4/hw6.py": PROGRAM, "a4/part.py": ""}),
    "Zoë Li_21_assignsubmission_file_/hw6.py": PROGRAM,
    "HW6_bo_attempt_2026-10-01-09-00-00.txt": "Name: Bo Lee (bo)\n",
    "31-700 - Cy Roe - 1 oct. 2026 105 PM/hw6.py": PROGRAM,
    "submission_41/hw6.py": PROGRAM,
    "submission_metadata.yml": "submission_41:\n  :submitters:\n  - :name: Di\n    :sid: '7'\n",
    "ed/src/hw6.py": PROGRAM,
    "flo.py": PROGRAM,
}


def test_zips_of_submissions(tmp_path):
    from fourfold.grading.gradebook import files_of
    from fourfold.grading.marking import Exam
    from fourfold.grading.roster import Roster
    from fourfold.grading.submission import Task
    from fourfold.problems import PROBLEMS

    assignment, rng = PROBLEMS["square"].assignments["square"](), Random(8)
    task, exam = Task(assignment, ["python"]), Exam(assignment, {}, "")

    def check(data):
        (tmp_path / "class.zip").write_bytes(data)
        found = Roster(task, tmp_path / "class.zip", one=False).submissions
        names = [name for one in found for name in one.files]
        assert all({"", ".", ".."}.isdisjoint(name.split("/")) for name in names)
        everyone = [exam.unmarked(one, "missing", "Not run.") for one in found]
        assert all((name + text).encode() for name, text in files_of("Squares", 0, everyone))

    def renamed():
        odd = rng.choice([*CLASS])
        name = garbled(odd, rng).encode(errors="replace").decode()
        return zipped({name if old == odd else old: data for old, data in CLASS.items()})

    whole = zipped(CLASS)
    survives(
        check,
        [*(corrupted(whole, rng) for _ in range(ROUNDS)), *(renamed() for _ in range(ROUNDS))],
    )
