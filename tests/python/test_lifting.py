"""Rings that are read in bulk give just what the JSON parser would."""

import json
from random import Random

import numpy as np
import pytest

from fourfold.core import InputError, finish
from fourfold.formats.maps.lifting import MARK, decimals, lift_rings
from fourfold.formats.maps.reading import layer_of, read_layer

RING = [[0.5, 0.5], [2.5, -0.25], [0.1, 2.5], [0.5, 0.5]]
OTHER_RINGS = [
    [[1, 2], [3.5, 4.5], [5.5, 0.5]],
    [[1e-7, 2.5], [3.5, 4.5], [5.5, 0.5]],
    [[1.5, 2.5, 9.5], [3.5, 4.5, 9.5], [5.5, 0.5, 9.5]],
    [[7.5, 7.5]],
    [],
]


def feature(coordinates, kind="Polygon", **properties):
    geometry = {"type": kind, "coordinates": coordinates}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def assert_read_alike(features, **style):
    document = {"type": "FeatureCollection", "features": features}
    text = json.dumps(document, **style)
    assert finish(lift_rings(text))
    ours, plain = finish(read_layer(text)), layer_of(document)
    for name in ("xy", "ring_starts", "region_starts"):
        assert np.array_equal(getattr(ours.outlines, name), getattr(plain.outlines, name))
    assert ours.names == plain.names
    assert all(ours.column(name) == plain.column(name) for name in plain.properties)


@pytest.mark.parametrize("digits", [2, 9, 15, 16, 17, 18, 19, 30])
def test_decimals_round_as_float_does(digits):
    rng, typed = Random(digits), []
    for _ in range(3000):
        figures = str(rng.randrange(10 ** rng.choice([1, digits, digits, digits]))).zfill(digits)
        point = rng.randint(1, min(digits - 1, 15))
        typed.append(f"{rng.choice(['', '-'])}{int(figures[:point])}.{figures[point:]}")
    assert decimals(",".join(typed)).tolist() == [*map(float, typed)]


def test_decimals_round_as_float_does_where_floats_change_their_spacing():
    near = [2**power * 10**16 + step for power in range(7) for step in range(-150, 150)]
    typed = [f"{each // 10**16}.{each % 10**16:016}" for each in near]
    assert decimals(",".join(typed)).tolist() == [*map(float, typed)]


@pytest.mark.parametrize("style", [{}, {"indent": "\t"}, {"separators": ",:"}])
def test_plain_rings_and_others_keep_their_order(style):
    rng = Random(1)

    def ring():
        plain = [[rng.uniform(-90, 90), rng.uniform(1, 9)] for _ in range(rng.randint(2, 40))]
        return rng.choice([plain, plain, rng.choice(OTHER_RINGS)])

    regions = [[[ring(), ring()], [ring()]] for _ in range(300)]
    assert_read_alike([feature(region, "MultiPolygon") for region in regions], **style)


@pytest.mark.parametrize(
    "other",
    [
        feature([RING], name=json.dumps(RING)),
        feature([RING], route=RING),
        feature(RING, "LineString"),
        feature([[[3, MARK]]]),
    ],
)
def test_what_only_looks_like_a_ring_or_a_stub_stays_what_it_is(other):
    assert_read_alike([other, feature([RING])])


def test_a_fault_is_placed_in_the_whole_text():
    text = json.dumps([feature([RING]), feature([RING], name="?")], indent=1).replace('"?"', "?")
    line = text[: text.index("?")].count("\n") + 1
    with pytest.raises(InputError, match=f"line {line}, "):
        finish(read_layer(text))
    with pytest.raises(InputError, match="feature 1: a position must be an array"):
        finish(read_layer(json.dumps([feature([RING]), feature(RING)])))
