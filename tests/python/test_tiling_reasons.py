"""Each kind of reason why a puzzle has no tiling."""

from itertools import product

import pytest

from fourfold import find_tiling, generate_polyominoes
from fourfold.core import finish
from fourfold.tiling.puzzle import make_piece, make_puzzle
from fourfold.tiling.solve import search_count, search_tiling, shadings


def cells(picture):
    rows = picture.split()
    return [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]


def box(width, height, *holes):
    return [cell for cell in product(range(width), range(height)) if cell not in holes]


def piece(picture, least=0, most=None):
    return make_piece(picture, cells(picture), least, most)


def why(board, *pieces, **rules):
    puzzle = make_puzzle(board, pieces, **rules)
    outcome = finish(search_tiling(puzzle))
    assert outcome.status == "impossible"
    return outcome.reason, outcome.witness


@pytest.mark.parametrize(
    ("least", "most", "words"),
    [
        (4, 4, "the pieces have 12: 2 too many"),
        (4, None, "at least 12: 2 too many"),
        (3, 3, "only 9: 1 too few"),
        (0, 2, "at most 6: 4 too few"),
        (0, None, "no mix of the pieces adds up"),
    ],
)
def test_area(least, most, words):
    reason, obstacle = why(box(5, 2), piece("###", least, most))
    assert words in reason
    assert obstacle.kind == "area"


def test_a_piece_fits_nowhere():
    reason, obstacle = why(box(3, 3), piece("#"), piece("####", 1))
    assert reason == "Piece '####' fits nowhere on the board."
    assert (obstacle.kind, obstacle.pieces) == ("piece", (1,))


def test_a_cell_cannot_be_covered():
    _, obstacle = why(cells("#### #### ##.. #... #..."), piece("## ##"))
    assert (obstacle.kind, obstacle.cells) == ("cell", ((0, 3), (0, 4)))


def test_an_island_has_the_wrong_size():
    _, obstacle = why(cells("#####.###"), piece("##"))
    assert (obstacle.kind, obstacle.cells) == ("island", ((6, 0), (7, 0), (8, 0)))


@pytest.mark.parametrize(
    ("board", "pieces"),
    [
        (box(8, 8, (0, 0), (7, 7)), [piece("##")]),
        (box(60, 60, (0, 0), (59, 59)), [piece("##"), piece("## ##")]),
        (box(8, 8, (0, 0)), [piece("###")]),
        (box(10, 10), [piece("### .#.")]),
        (box(10, 10), [piece("### #..")]),
        (box(10, 10), [piece("####")]),
        (box(14, 15), [make_piece(str(k), s) for k, s in enumerate(generate_polyominoes(6))]),
        (cells("#.#..#.# ######## .#....#. .#....#."), [piece("##")]),
    ],
)
def test_colorings(board, pieces):
    _, obstacle = why(board, *pieces)
    assert obstacle.kind == "checkerboard"
    assert set() < set(obstacle.cells) < set(board)


def test_a_table_that_forgets_the_area_still_passes_what_can_be_tiled(monkeypatch):
    monkeypatch.setattr(shadings, "MOST_WORK", 0)
    assert finish(search_tiling(make_puzzle(box(5, 4), [piece("### .#.", 1), piece("## #.")])))


def test_a_finished_search():
    assert why(box(3, 3), piece("## #."))[1].kind == "search"
    assert finish(search_count(make_puzzle(box(3, 3), [piece("## #.")]))).witness.kind == "search"


def test_says_when_turns_or_flips_would_help():
    reason, obstacle = why(cells("# #"), piece("##"), moves="fixed")
    assert reason.endswith("to turn would solve it.")
    assert obstacle.flips_would_help
    reason, obstacle = why(cells("##. .##"), piece(".## ##."), moves="one-sided")
    assert reason.endswith("to flip would solve it.")
    assert obstacle.flips_would_help
    assert not why(cells("####"), piece(".## ##."), moves="fixed")[1].flips_would_help


def test_a_position_is_blamed_and_not_the_puzzle():
    outcome = find_tiling("1x4", [piece("##")], placed=[(piece("##").name, [(1, 0), (2, 0)])])
    assert outcome.reason.startswith("This position cannot be finished. The island at (0, 0)")
