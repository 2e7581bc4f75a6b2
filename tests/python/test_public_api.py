import pickle
import re
from pathlib import Path
from xml.etree import ElementTree

import fourfold

MANUAL = Path(__file__).parents[2] / "docs" / "library.md"


def test_the_manual_names_the_whole_api():
    named = set(re.findall(r"`(\w+)", MANUAL.read_text(encoding="utf-8")))
    assert set(fourfold.__all__) <= named
    assert all(getattr(fourfold, name) for name in dir(fourfold))


def test_results_show_as_pictures_and_can_be_pickled():
    tiles = fourfold.generate_map(60, 8, seed=1)
    results = [
        fourfold.find_empty_square([(5, 5)], 20),
        fourfold.find_empty_square([(5, 5)], 499),
        fourfold.find_empty_rectangle([(5, 5)]),
        tiles,
        fourfold.color_map(tiles),
        fourfold.color_map({"a": ["b"]}).answer,
        next(fourfold.generate_polyominoes(5)),
        fourfold.find_tiling("2x3", "dominoes"),
        next(fourfold.generate_tilings("2x3", "dominoes")),
    ]
    for result in results:
        assert len(ElementTree.fromstring(result._repr_svg_()).findall(".//{*}path")) >= 2
        assert pickle.loads(pickle.dumps(result)) == result
    assert fourfold.count_polyominoes(3)._repr_svg_() is None
