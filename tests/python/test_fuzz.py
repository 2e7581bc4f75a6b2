"""A damaged scene or link gives a result or an InputError. FUZZ_ROUNDS=5000 makes a longer run."""

import base64
import json
import zlib
from itertools import islice
from random import Random

import pytest

from fourfold.problems import read_link, read_scene
from fourfold.service.operations import Operations
from fuzzing import (
    LANDS,
    ROUNDS,
    TILE_LIST,
    begin,
    box,
    check_saving,
    check_use,
    garbled,
    mutated,
    survives,
)

PIECES = [
    {"name": "L", "shape": ["#.", "##"], "min": 0, "max": 2},
    {"name": "I", "shape": ["##"], "min": 1, "max": None},
]
PUZZLE = {"type": "tiling", "board": ["###", "###"], "pieces": PIECES, "moves": "free"}
DOMINO = [{"piece": "I", "cells": [[0, 0], [0, 1]]}]
FIELD = {"type": "square", "points": [[1, 2], [4, 4], [7, 3]], "window": [0, 0, 9, 9]}
TREES = {"type": "square", "points": [[0.01, 0.02], [0.04, 0.04]], "degrees": True}
WISHES = {"type": "map", "most": 4, "minimum": False, "pins": [[0, 1]], "colors": [1, 0, 2]}
SITES = {"window": [0, 0, 9, 9], "sites": [[1, 1], [5, 5], [8, 1], [2, 8]], "tiles": [0, 1, 2, 1]}
FILE = {"name": "a", "file": TILE_LIST, "layer": None, "adjacency": "edge", "tolerance": 0}
CAPTIONS = {"title": "Lands", "legend": True, "credit": "Ours", "fills": "gold,#69c"}
YARD = [box(0, 0, 9, 9)[:-1], box(2, 5, 3, 7)[:-1]]
SCENES = {
    "square": {**FIELD, "k": 2, "height": 3, "probe": [1, 1], "pixels": False, "shade": True},
    "pixels": {**FIELD, "k": None, "pixels": True, "rectangle": True, "method": "flush"},
    "lattice": {**FIELD, "k": 2, "pixels": False, "player": {"method": "lattice", "step": 3}},
    "ground": {**TREES, "window": [0, 0, 0.1, 0.1], "k": 500, "probe": [0, 0], "crs": "EPSG:4269"},
    "circle": {**FIELD, "circle": True, "crs": "EPSG:3857", "y_up": True},
    "within": {**FIELD, "within": YARD, "k": 2, "probe": [4, 4]},
    "within-degrees": {**TREES, "within": [[[0, 0], [0.1, 0], [0, 0.1]]], "circle": True},
    "sites": {**WISHES, **SITES, "balance": "area", "links": True, "by_hand": False},
    "kempe": {**WISHES, **SITES, "player": {"method": "kempe", "step": 3}},
    "wells": {
        **WISHES,
        **SITES,
        "degrees": True,
        "crs": {"type": "name", "properties": {"name": "EPSG:4269"}},
        "properties": [[[0, 4], '{"name": "a", "color": 1.5}'], None, [[2], "{}"], None],
    },
    "areas": {**WISHES, **SITES, "within": YARD, "balance": "area"},
    "areas-degrees": {**WISHES, **SITES, "within": YARD, "degrees": True},
    "file": {**WISHES, **FILE, "balance": "count", "method": "dsatur"},
    "printed": {
        **WISHES,
        **CAPTIONS,
        "file": json.dumps(LANDS),
        "labels": "name",
        "group": "owner",
    },
    "owners": {
        **WISHES,
        "file": "p edge 3 2\ne 1 2\ne 2 3\n",
        "nodes": ["art", "law", "math"],
        "owners": ["A", "", "A"],
        "labels": "name",
        "group": "owner",
        "legend": True,
    },
    "polyominoes": {
        "type": "polyominoes",
        "n": 3,
        "selected": [[0, 0], [0, 1], [1, 0]],
        "filter": {"holes": False, "symmetry": None, "max_width": 3, "max_height": 3},
        "picked": [[[0, 0], [0, 1]]],
    },
    "grow": {"type": "polyominoes", "n": 4, "player": {"method": "grow", "step": 3}},
    "tiling": {**PUZZLE, "gaps": False, "number": 2, "counting": True},
    "by-hand": {**PUZZLE, "placed": DOMINO, "by_hand": True},
    "fewest": {**PUZZLE, "player": {"method": "fewest", "step": 3}},
    "challenge": {**PUZZLE, "placed": DOMINO, "locked": DOMINO, "by_hand": True, "rating": "easy"},
    "packing": {**PUZZLE, "placed": DOMINO, "givens": DOMINO, "most": True, "distinct": True},
    "colored": {
        "type": "tiling",
        "colored": True,
        "board": [[0, 0, "B"], [1, 0, "W"], [0, 1, "W"], [1, 1, "B"]],
        "pieces": [{"name": "I", "shape": ["BW"], "min": 0, "max": 2}],
        "placed": DOMINO,
    },
}
PAIRS = {  # a shape of two cells, and another place for it
    "hex": ([[0, 1], [1, 0]], [[1, 1], [2, 0]]),
    "triangle": ([[0, 0, 0], [0, 0, 1]], [[1, 0, 0], [1, 0, 1]]),
    "cube": ([[0, 0, 0], [0, 0, 1]], [[1, 0, 0], [1, 0, 1]]),
    "king": ([[0, 0], [1, 1]], [[0, 1], [1, 0]]),
}
for grid, (pair, other) in PAIRS.items():
    shapes = {"n": 2, "selected": pair, "picked": [other], "filter": {"symmetry": None}}
    SCENES[f"{grid}-shapes"] = {"type": "polyominoes", "grid": grid, "count_only": False, **shapes}
    SCENES[f"{grid}-tiling"] = {
        "type": "tiling",
        "grid": grid,
        "board": pair + other,
        "pieces": [{"name": "I", "shape": pair, "min": 0, "max": None}],
        "locked": [{"piece": "I", "cells": other}],
    }


def check_scene(text):
    scene, operations = read_scene(text), Operations()
    if begin(operations.load(json.loads(check_saving(scene)), whole=True)):
        check_use(operations, scene.type)


def damaged_scenes(name):
    """Some get a field from another scene of their tab, to try fields that seldom meet."""
    rng, whole = Random(name), {"fourfold": 2, **SCENES[name]}
    kin = [scene for scene in SCENES.values() if scene["type"] == whole["type"]]
    borrowed = [field for scene in kin for field in scene.items() if field not in whole.items()]
    while True:
        document = whole
        for _ in range(rng.choice([1, 1, 2])):
            is_mixed = isinstance(document, dict) and rng.random() < 0.25
            document = (
                document | dict([rng.choice(borrowed)]) if is_mixed else mutated(document, rng)
            )
        yield json.dumps(document)


@pytest.mark.slow
@pytest.mark.parametrize("name", SCENES)
def test_scenes(name):
    check_scene(whole := json.dumps({"fourfold": 2, **SCENES[name]}))
    survives(check_scene, [whole, *islice(damaged_scenes(name), ROUNDS)])


def test_links():
    rng, text = Random(1), json.dumps({"fourfold": 1, **SCENES["square"]})

    def link_to(text):
        packed = zlib.compress(text.encode(errors="surrogatepass"))
        return "#square=" + base64.urlsafe_b64encode(packed).decode()

    def check_unchanged(link):
        assert read_link(link) == read_scene(text)

    check_unchanged(link_to(text))
    survives(
        check_unchanged, [link_to(text), *(garbled(link_to(text), rng) for _ in range(ROUNDS))]
    )
    survives(read_link, (link_to(garbled(text, rng)) for _ in range(4 * ROUNDS)))
