"""Damaged input gives a result or an InputError. FUZZ_ROUNDS=5000 makes a longer run."""

import base64
import io
import json
import os
import zlib
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

import pytest

from fourfold import InputError
from fourfold.core import finish
from fourfold.core.scene import document_of
from fourfold.core.wire import pack
from fourfold.formats.jsontext import compact_json
from fourfold.formats.link import fragment_of
from fourfold.formats.maps.export import write_geopackage
from fourfold.formats.maps.reading import file_text, read_layer
from fourfold.formats.points import points_text, read_points_file
from fourfold.maps.export import export
from fourfold.maps.sources import LayerMap, MapFile
from fourfold.problems import read_link, read_scene
from fourfold.service.operations import Operations
from fourfold.tiling.files import puzzle_fields, read_puzzle

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "150"))
STEPS = 30
ODD_VALUES = [
    *(None, True, False, [], {}, [[]], [None], [[0, 0]], [0, 0], {"": 0}, [[1, 2, 3]]),
    *(0, 1, 2, 3, -1, 999, 1000, 2**31, 2**53 + 1, 2**63, -(2**64), 10**99, -(10**99), 10**400),
    *(-0.0, 0.5, 1.0, 1e-99, 5e-324, 1e99, 1e308, float("inf"), float("nan")),
    *("", " ", "1", "1e-100", "9" * 100, "0.1" + "0" * 30 + "1", "٣", "\ud800", "\0", "<&>", "#"),
]
ODD_WORDS = ["", "\n", " ", "-1", "0", "1e999", "1e99", "nan", "9" * 5000, "²", "\ud800", "[", '"']

TILE_LIST = "tiles\n3 0 3 0 1\n0 0 1 0 1 1 0 1\n1\n1 0 2 0 2 1 1 1\n0 2\n2 0 3 0 3 1\n1\n"
PIECES = [
    {"name": "L", "shape": ["#.", "##"], "min": 0, "max": 2},
    {"name": "I", "shape": ["##"], "min": 1, "max": None},
]
PUZZLE = {"board": ["###", "###"], "pieces": PIECES, "moves": "free", "gaps": False}
FIELD = {"type": "square", "points": [[1, 2], [4, 4], [7, 3]], "window": [0, 0, 9, 9]}
WISHES = {"type": "map", "most": 4, "minimum": False, "pins": [[0, 1]], "colors": [1, 0, 2]}
SITES = {"window": [0, 0, 9, 9], "sites": [[1, 1], [5, 5], [8, 1], [2, 8]], "tiles": [0, 1, 2, 1]}
FILE = {"name": "a", "file": TILE_LIST, "layer": None, "adjacency": "edge", "tolerance": 0}
SCENES = {
    "square": {**FIELD, "k": 2, "height": 3, "probe": [1, 1], "pixels": False, "shade": True},
    "pixels": {**FIELD, "k": None, "pixels": True, "rectangle": True, "method": "flush"},
    "lattice": {**FIELD, "k": 2, "pixels": False, "player": {"method": "lattice", "step": 3}},
    "sites": {**WISHES, **SITES, "balance": "area", "links": True, "by_hand": False},
    "kempe": {**WISHES, **SITES, "player": {"method": "kempe", "step": 3}},
    "file": {**WISHES, **FILE, "balance": "count", "method": "dsatur"},
    "polyominoes": {
        "type": "polyominoes",
        "n": 3,
        "selected": [[0, 0], [0, 1], [1, 0]],
        "filter": {"holes": False, "symmetry": None, "max_width": 3, "max_height": 3},
        "picked": [[[0, 0], [0, 1]]],
    },
    "grow": {"type": "polyominoes", "n": 4, "player": {"method": "grow", "step": 3}},
    "tiling": {"type": "tiling", **PUZZLE, "number": 2, "counting": True},
    "by-hand": {
        "type": "tiling",
        **PUZZLE,
        "placed": [{"piece": "I", "cells": [[0, 0], [0, 1]]}],
        "by_hand": True,
    },
    "fewest": {"type": "tiling", **PUZZLE, "player": {"method": "fewest", "step": 3}},
}


def mutated(value, rng):
    """A JSON value with one part replaced, dropped or doubled."""
    if not (isinstance(value, list | dict) and value) or rng.random() < 0.1:
        return rng.choice(ODD_VALUES)
    copy = value.copy()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    chance = rng.random()
    if chance < 0.1:
        del copy[key]
    elif chance < 0.2 and isinstance(copy, list):
        copy.append(copy[key])
    else:
        copy[key] = mutated(copy[key], rng)
    return copy


def garbled(text, rng):
    start = rng.randrange(len(text))
    return text[:start] + rng.choice(ODD_WORDS) + text[start + rng.choice([0, 1, 1, 5, 999]) :]


def begin(search):
    """Whether a search ends in a few steps. If so, the page can be sent its result."""
    with closing(search):
        try:
            for _ in range(STEPS):
                next(search)
        except StopIteration as end:
            pack(end.value)
            return True
    return False


def survives(check, inputs):
    """Some inputs must pass and some be refused, or the damage has tried only one path."""
    passed = refused = 0
    for text in inputs:
        try:
            check(text)
            passed += 1
        except InputError:
            refused += 1
        except Exception as error:
            error.add_note(f"The input was {text!a}")
            raise
    assert min(passed, refused) >= ROUNDS // 50


def opened_map(scene):
    """What a map scene shows, whatever the form of its file."""
    built, *coloring = finish(scene.load())
    rings = [[ring.tolist() for ring in region] for region in built.layer.outlines]
    return built.graph, rings, coloring, replace(scene, source=None)


@contextmanager
def reading_back():
    try:
        yield
    except InputError as error:
        raise AssertionError("what was written cannot be read") from error


def check_scene(text):
    scene = read_scene(text)
    saved = "".join(compact_json(document_of(scene)))
    # A link holds a map's file in a bare form, so it is the maps that must be the same.
    content = opened_map if "file" in json.loads(saved) else lambda scene: scene
    with reading_back():
        assert read_scene(saved) == scene
    expected = content(scene)
    with reading_back():
        assert content(read_link(finish(fragment_of(scene)))) == expected
    operations = Operations()
    if begin(operations.load(json.loads(saved), whole=True)):
        begin(operations.answer(scene.type))
        pack(operations.commit(scene.type))


def damaged_scenes(name):
    rng = Random(name)
    while True:
        document = mutated({"fourfold": 1, **SCENES[name]}, rng)
        yield json.dumps(mutated(document, rng) if rng.random() < 0.3 else document)


@pytest.mark.parametrize("name", SCENES)
def test_scenes(name):
    check_scene(json.dumps({"fourfold": 1, **SCENES[name]}))
    survives(check_scene, islice(damaged_scenes(name), ROUNDS))


def test_links():
    rng, text = Random(1), json.dumps({"fourfold": 1, **SCENES["square"]})

    def link_to(text):
        packed = zlib.compress(text.encode(errors="surrogatepass"))
        return "#square=" + base64.urlsafe_b64encode(packed).decode()

    def check_unchanged(link):
        assert read_link(link) == read_scene(text)

    check_unchanged(link_to(text))
    survives(check_unchanged, (garbled(link_to(text), rng) for _ in range(ROUNDS)))
    survives(read_link, (link_to(garbled(text, rng)) for _ in range(ROUNDS)))


def test_puzzles():
    def check(text):
        puzzle = read_puzzle(text)
        assert read_puzzle(json.dumps(puzzle_fields(puzzle))) == puzzle

    rng = Random(2)
    survives(check, (json.dumps(mutated(PUZZLE, rng)) for _ in range(ROUNDS)))
    for text in (json.dumps(PUZZLE), "###\n#.#\n", "6x10"):
        survives(check, (garbled(text, rng) for _ in range(ROUNDS)))


def test_tile_lists():
    def check(text):
        file = MapFile("tiles", text)
        built = LayerMap(file, *finish(file.load()))
        for ending in (".svg", ".csv", ".geojson"):
            assert "".join(export(built, [0] * built.layer.count, ending)).encode()

    rng = Random(3)
    assert finish(read_layer(TILE_LIST)).count == 3
    survives(check, (garbled(TILE_LIST, rng) for _ in range(ROUNDS)))


def corrupted(data, rng):
    """Bytes with a few changed. Most of a database is zeros, which are left alone."""
    copy, used = bytearray(data), [place for place, byte in enumerate(data) if byte]
    for _ in range(rng.choice([1, 1, 3])):
        place = min(rng.choice(used) + rng.randrange(3), len(data) - 1)
        copy[place] = rng.choice([0, 1, 0x7F, 0xFF, rng.randrange(256)])
    return bytes(copy)


def check_points(name, data, sidecars=()):
    file = read_points_file(points_text(name, data, dict(sidecars)))
    assert all(isinstance(file.properties(row), dict) for row in file.rows)


def test_geopackages():
    def check(data):
        file = MapFile("a.gpkg", file_text("a.gpkg", data))
        built = LayerMap(file, *finish(file.load()))
        colors = [0] * built.layer.count
        assert "".join(export(built, colors, ".geojson")).encode()
        written = export(built, colors, ".gpkg")
        with reading_back():
            assert finish(read_layer(file_text("a.gpkg", written))).count == len(colors)

    rng = Random(4)
    data = write_geopackage(finish(read_layer(TILE_LIST)), [0, 1, 0], "tiles", "shade")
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
