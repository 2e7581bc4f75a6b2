"""Hexagons, triangles, cubes and the king's grid, against brute force and published counts."""

import copy
import json
import pickle
from collections import Counter
from xml.etree import ElementTree

import pytest

from commands import answer, refusal, run
from fourfold import InputError, check_polyominoes, count_polyominoes, generate_polyominoes
from fourfold.core import finish
from fourfold.core.scene import document_of
from fourfold.polyforms.catalog import every_shape, search_catalog
from fourfold.polyforms.check import every_form, standard_form
from fourfold.polyforms.figures import rings
from fourfold.polyforms.filters import Filter, unfit
from fourfold.polyforms.grids import CUBE, HEX, KING, LATTICES, TRIANGLE
from fourfold.polyforms.lattice import SQUARE
from fourfold.polyforms.lesson import PolyominoLesson
from fourfold.polyforms.names import name_of
from fourfold.polyforms.scene import PolyominoScene
from fourfold.polyforms.solve.counting.bulk import count_in_bulk
from fourfold.polyforms.solve.counting.orbits import count_kept
from fourfold.polyforms.solve.counting.symmetric import PLACES, count_symmetric
from fourfold.polyforms.symmetries import SYMMETRIES, signature
from fourfold.polyforms.workspace import PolyominoWorkspace, offer
from fourfold.problems import parse

KINDS = "free", "one-sided", "fixed"
SMALL = {"hex": 5, "triangle": 7, "cube": 5, "king": 4}
# Free, one-sided and fixed, from the OEIS.
PUBLISHED = {
    ("hex", 9): (6572, 12942, 77359),  # A000228, A006535, A001207
    ("hex", 12): (683101, 1364621, 8182213),
    ("triangle", 12): (3334, 6588, 39169),  # A000577, A006534, A001420
    ("triangle", 15): (73983, 147700, 886160),
    ("cube", 8): (3811, 6922, 162913),  # A038119, A000162, A001931
    ("king", 8): (18770, 37196, 147941),  # A030222, A030233, A006770
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("grid", SMALL)
def test_lists_and_counts_agree_with_brute_force(grid, kind):
    lattice = LATTICES[grid]
    for n in (1, 2, 3, SMALL[grid]):
        shapes, forms = every_shape(n, kind, lattice), finish(every_form(n, kind, lattice))
        assert sorted(standard_form(shape, kind, lattice) for shape in shapes) == forms
        assert shapes == list(map(lattice.normalized, shapes))
        assert count_polyominoes(n, kind, grid=grid).answer == len(forms)


@pytest.mark.slow
@pytest.mark.parametrize(("grid", "n"), PUBLISHED)
def test_published_counts(grid, n):
    for kind, count in zip(KINDS, PUBLISHED[grid, n]):
        assert count_polyominoes(n, kind, grid=grid).answer == count
        if count < 50_000:
            assert len(finish(search_catalog(n, kind, Filter(), LATTICES[grid])).answer) == count


def test_the_counts_for_any_grid_agree_with_those_for_squares():
    assert finish(count_in_bulk(11, SQUARE)) == 135268
    for motion in PLACES:
        assert finish(count_kept(12, motion, SQUARE)) == finish(count_symmetric(12, motion))


@pytest.mark.parametrize("grid", SMALL)
def test_each_shape_is_in_the_class_of_the_motions_that_keep_it(grid):
    lattice = LATTICES[grid]
    signatures = {name: signature(name, lattice) for name in SYMMETRIES[lattice]}
    assert len({frozenset(one.items()) for one in signatures.values()}) == len(signatures)
    catalog, seen = finish(search_catalog(SMALL[grid], "free", Filter(), lattice)).answer, []
    for name, wanted in signatures.items():
        for shape in finish(catalog.filtered(Filter(symmetry=name))):
            keeping = (way for way in lattice.motions() if lattice.moved(shape, way) == shape)
            assert Counter(lattice.conjugates[way] for way in keeping) == wanted
            seen.append(shape)
    assert sorted(seen) == sorted(catalog)


def test_the_classes_mean_what_they_say():
    def listed(n, grid, symmetry):
        return list(generate_polyominoes(n, grid=grid, symmetry=symmetry))

    def named(n, grid, symmetry):
        return {name_of(shape, "free", LATTICES[grid]) for shape in listed(n, grid, symmetry)}

    assert named(4, "hex", "three-mirrors") == {"Propeller"}
    assert named(4, "hex", "diagonal") == {"Arch"}
    assert named(6, "triangle", "mirror") == {"Chevron"}
    assert named(6, "triangle", "diagonal") == {"Crown", "Lobster"}
    assert named(6, "triangle", "full") == {"Hexagon"}
    assert named(4, "cube", "three-diagonals") == {"Tripod"}
    assert named(4, "cube", "d4h") == {"I", "O"}


def test_holes_and_boxes():
    def count(n, grid, **traits):
        return len(list(generate_polyominoes(n, grid=grid, **traits)))

    assert [count(n, "hex", holes=True) for n in (5, 6, 7, 8)] == [0, 1, 2, 13]
    assert [count(n, "triangle", holes=True) for n in (8, 9, 10)] == [0, 1, 4]
    assert count(4, "king", holes=True) == 1
    assert count(5, "cube", max_height=1) == 12
    assert count(4, "cube", max_width=2, max_height=2) == 3


def test_no_list_reaches_a_cavity():
    assert "holes" in unfit(CUBE)
    assert not PolyominoScene(11, grid="cube").is_listed


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("5 --grid hex --max-width 3", "polyhexes cannot be filtered by width"),
        ("5 --grid cube --holes", "a cavity takes 11 cubes"),
        ("5 --grid hex --symmetry quarter-turn", "sixth-turn"),
        ("5 --symmetry third-turn", "quarter-turn"),
        ("11 --grid cube", "add --count"),
        ("40 --grid king --count", "polykings to count"),
        ("8 --grid cube --trace", "up to 7 cells"),
    ],
)
def test_refusals(words, cause):
    assert cause in refusal("polyominoes", *words.split())


@pytest.mark.parametrize("grid", SMALL)
def test_what_is_written_is_read_back(grid, tmp_path):
    asked = "polyominoes", 4, "--grid", grid, "--kind", "one-sided"
    for flags in ([], ["--pictures"]):
        (tmp_path / "list.txt").write_text(run(*asked, *flags).stdout)
        assert run("check", *asked, tmp_path / "list.txt").stdout.startswith("Right")
    listed = answer(*asked)
    assert answer("run", run(*asked, "--link").stdout.strip()) == listed
    run(*asked, "-o", tmp_path / "sheet.svg")
    sheet = ElementTree.parse(tmp_path / "sheet.svg")
    assert len(sheet.findall("{*}g/{*}g")) == int(listed["count"])


def test_the_checker_names_faults_on_any_grid():
    shapes = every_shape(4, "free", HEX)
    flipped = HEX.moved(shapes[1], HEX.mirror)
    verdict = check_polyominoes(4, [*shapes[1:], flipped], grid="hex")
    assert [mistake.kind for mistake in verdict.mistakes] == ["copy", "missing"]
    assert "The Bar is missing" in verdict.mistakes[1].sentence
    assert ElementTree.fromstring(check_polyominoes(3, [[], [(0, 0, 9)]], grid="cube").svg())[
        0
    ].text
    for text, grid, cause in [
        ("[[0, 0, 0], [0, 0, 1]]", "square", "line 1: expected a list of .x, y. pairs"),
        ("\n[[0, 0], [0, 1]]", "cube", "line 2: expected a list of .x, y, z. triples"),
        ("[[0, 0, 0], [0, 0, 2]]", "triangle", "line 1: a triangle's third number"),
        ("##", "hex", "out of step"),
    ]:
        with pytest.raises(InputError, match=cause):
            check_polyominoes(2, text, grid=grid)


def test_the_checker_knows_eight_neighbors_from_a_slip():
    verdict = check_polyominoes(4, every_shape(4, "free", KING))
    assert "not eight" in verdict.sentence
    assert "fourfold polyominoes 4 --grid king" in verdict.sentence
    slip = [*every_shape(4), [(0, 0), (1, 1), (2, 1), (3, 1)]]
    assert "eight" not in check_polyominoes(4, slip).sentence


@pytest.mark.parametrize("grid", SMALL)
def test_every_lesson_ends_with_the_list(grid):
    for method in PolyominoScene.played:
        for kind in KINDS:
            lesson = PolyominoLesson(PolyominoScene(3, kind, grid=grid), method)
            assert list(finish(lesson.search()).answer) == every_shape(3, kind, LATTICES[grid])


def test_the_tab_moves_to_another_grid():
    def edit(name, **arguments):
        finish(tab.apply(name, arguments))
        return finish(tab.answer())

    tab = PolyominoWorkspace()
    tab.load(PolyominoScene(4, filter=Filter(max_width=3), picked=(((0, 0),),)))
    assert document_of(tab.scene())["fourfold"] == 1
    assert edit("set", changes={"grid": "triangle"})["sentence"] == "There are 3 free tetriamonds."
    sphinx = [[0, 0, 0], [0, 0, 1], [1, 0, 0], [1, 0, 1], [2, 0, 0], [1, 1, 0]]
    found = edit("find", cells=sphinx)["selected"]
    turns = [edit("turn")["selected"] for _ in range(6)]
    assert (found["name"], turns[-1], len({turn["cells"] for turn in turns})) == (
        "Sphinx",
        found,
        6,
    )
    edit("pick", index=found["index"])
    document = json.loads(json.dumps(document_of(tab.scene())))
    assert (document["fourfold"], parse(document)) == (2, tab.scene())
    [shape], _, lattice = finish(offer(tab.scene()))
    assert name_of(shape, "free", lattice) == "Sphinx"


def test_grids_and_shapes_can_be_copied():
    shape = next(generate_polyominoes(3, grid="cube"))
    assert pickle.loads(pickle.dumps((HEX, shape))) == (HEX, shape)
    assert copy.deepcopy(KING) is KING
    assert "A polycube" in shape._repr_svg_()


def test_rings():
    assert [len(ring) for ring in rings(HEX.neighbors((0, 0)), HEX)] == [18, 6]
    assert [len(ring) for ring in rings([(0, 0), (1, 1)], KING)] == [4, 4]
    [holed] = generate_polyominoes(9, grid="triangle", holes=True)
    assert len(rings(holed, TRIANGLE)[1]) == 3
