"""Ways to damage input, and what must hold of all that is accepted."""

import json
import os
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from xml.parsers import expat

import numpy as np

from fourfold import InputError
from fourfold.core import finish
from fourfold.core.scene import document_of
from fourfold.core.wire import pack
from fourfold.formats.jsontext import compact_json
from fourfold.formats.link import fragment_of
from fourfold.problems import read_link, read_scene

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "40"))
STEPS = 30
ODD_VALUES = [
    *(None, True, False, [], {}, [[]], [None], [[0, 0]], [0, 0], {"": 0}, [[1, 2, 3]]),
    *(0, 1, 2, 3, -1, 999, 1000, 2**31, 2**53 + 1, 2**63, -(2**64), 10**99, -(10**99), 10**400),
    *(-0.0, 0.5, 1.0, 1e-99, 5e-324, 1e99, 1e308, float("inf"), float("nan"), 90, 180, -180),
    *("", " ", "1", "1e-100", "9" * 100, "0.1" + "0" * 30 + "1", "٣", "\ud800", "\0", "<&>", "#"),
]
ODD_WORDS = ["", "\n", " ", "-1", "0", "1e999", "1e99", "nan", "9" * 5000, "²", "\ud800", "[", '"']
ODD_WORDS += ["\n\n", "\t", ",", "|", "#", ".", "<&", "\0", "\uffff"]

TILE_LIST = "tiles\n3 0 3 0 1\n0 0 1 0 1 1 0 1\n1\n1 0 2 0 2 1 1 1\n0 2\n2 0 3 0 3 1\n1\n"


def box(x0, y0, x1, y1):
    return [[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]]


def features(*regions, **members):
    """GeoJSON of regions, which are each their rings and their properties."""
    listed = [
        {"type": "Feature", "properties": told, "geometry": {"type": "Polygon", "coordinates": own}}
        for own, told in regions
    ]
    return {"type": "FeatureCollection", **members, "features": listed}


LANDS = features(
    ([box(0.5, 0, 2, 2)], {"name": "Côte", "owner": "A", "color": 2}),
    ([box(2, 0, 4, 2)], {"name": "Dale", "owner": "B", "color": 0}),
    ([box(4, 0, 6, 2)], {"name": "East", "owner": "A", "color": 1}),
)


def mutated(value, rng):
    """A JSON value with one part replaced, garbled, dropped or doubled."""
    if isinstance(value, str) and value and rng.random() < 0.5:
        return garbled(value, rng)
    if type(value) in (int, float) and rng.random() < 0.3:
        return value + rng.choice([-1, 1])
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
    word = rng.choice(ODD_WORDS) if rng.random() < 0.8 else rng.choice(text)
    return text[:start] + word + text[start + rng.choice([0, 1, 1, 5, 999]) :]


def corrupted(data, rng):
    """Bytes with a few changed. Most of a database is zeros, which are left alone."""
    copy, used = bytearray(data), np.flatnonzero(np.frombuffer(data, np.uint8))
    for _ in range(rng.choice([1, 1, 3])):
        place = min(int(used[rng.randrange(len(used))]) + rng.randrange(3), len(data) - 1)
        copy[place] = rng.choice([0, 1, 0x7F, 0xFF, rng.randrange(256)])
    return bytes(copy)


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
    assert passed
    assert refused


def begin(search):
    """The result of a search that ends in a few steps, once it is seen to fit on the wire."""
    with closing(search):
        try:
            for _ in range(STEPS):
                next(search)
        except StopIteration as end:
            pack(end.value)
            return end.value
    return None


@contextmanager
def reading_back():
    try:
        yield
    except InputError as error:
        raise AssertionError("what was written cannot be read") from error


def opened_map(scene):
    """What a map scene shows, whatever the form of its file. A link holds no properties."""
    built, *coloring = finish(scene.load())
    rings = [[ring.tolist() for ring in region] for region in built.layer.outlines or ()]
    return built.graph, rings, coloring, replace(scene, source=None)


def check_saving(scene):
    """A scene's file and its link both give it back. Returns the file's text."""
    saved = "".join(compact_json(document_of(scene)))
    content = opened_map if scene.type == "map" else lambda scene: scene
    with reading_back():
        assert read_scene(saved) == scene
    expected = content(scene)
    with reading_back():
        assert content(read_link(finish(fragment_of(scene)))) == expected
    return saved


def check_use(operations, tab):
    """What a tab has taken on can be solved, saved and exported in every format."""
    workspace = operations.workspaces[tab]
    begin(operations.answer(tab))
    pack(operations.commit(tab))
    with reading_back():
        read_scene("".join(compact_json(document_of(workspace.scene()))))
    for ending in (".svg", *workspace.menus["formats"]):
        with suppress(InputError):  # such as that there is no answer to export
            if file := begin(operations.export(tab, ending, {})):
                check_written(file["name"], file["text"])


def check_written(name, text):
    if name.endswith(".svg"):
        expat.ParserCreate().Parse(text.encode(), True)
    elif name.endswith("json"):
        json.loads(text)
