"""Hard inventories: the diagram of all covers, scores and narrow routes, against brute force."""

import re
from collections import Counter
from operator import mul
from random import Random

import pytest

from fourfold.core import Solved, finish
from fourfold.polyforms.lattice import SQUARE
from fourfold.tiling.puzzle import Piece, Puzzle
from fourfold.tiling.solve import inventories as engine
from fourfold.tiling.solve import search_tiling
from fourfold.tiling.solve.beam import diagram, lookahead, narrowing
from fourfold.tiling.solve.beam.course import Course
from fourfold.tiling.solve.beam.diagram import search_diagram
from fourfold.tiling.solve.beam.routes import neighbors_of, route, search_views
from fourfold.tiling.solve.beam.sweep import TOO_WIDE
from fourfold.tiling.solve.placements import Region, matrix_of
from fourfold.tiling.solve.racing import within_turns
from fourfold.tiling.solve.reasons import wrong_area
from fourfold.tiling.solve.scores import search_scores
from test_tiling_engines import (
    assert_tiles,
    blob,
    box,
    drawn,
    every_grid,
    every_placement,
    has_tiling,
)

ROOM = 10**6  # arcs


def course_of(puzzle, order=None):
    region = Region.of(puzzle)
    neighbors = neighbors_of(region.cells, region.lattice)
    placements = finish(region.search_placements())
    return Course(region, placements, neighbors, order or list(range(len(region.cells))))


def shuffled_course(puzzle, rng):
    return course_of(puzzle, rng.sample(range(len(puzzle.board)), len(puzzle.board)))


def mixes_of_covers(puzzle):
    """The copies of each piece in each cover of the board, whatever the pieces' ranges."""
    every = every_placement(puzzle)

    def fills(cells, used):
        if not cells:
            yield tuple(used.count(k) for k in range(len(puzzle.pieces)))
        for one in every:
            if cells.issuperset(one.cells) and one.cells[0] == min(cells):
                yield from fills(cells - set(one.cells), [*used, one.piece])

    return set(fills(set(puzzle.board), []))


def inventories(lattice, rng):
    """Puzzles whose pieces add up to the board, and in which each piece may be used."""
    while True:
        shapes = [blob(lattice, rng.choice([2, 3, 3, 4]), rng) for _ in range(rng.randint(2, 3))]
        counts = [rng.randint(1, 2) for _ in shapes]
        pieces = tuple(
            Piece(name, shape, count - rng.choice([0, 0, 1]), count + rng.choice([0, 0, 1]))
            for name, shape, count in zip("ABC", shapes, counts)
        )
        area = sum(map(mul, counts, map(len, shapes)))
        moves = rng.choice(["free", "free", "one-sided", "fixed"])
        puzzle = Puzzle(blob(lattice, area, rng), pieces, moves, lattice=lattice)
        if area <= 14 and wrong_area(puzzle) is None:
            region = Region.of(puzzle)
            placements = finish(region.search_placements())
            if all(map(len, placements)):
                yield puzzle, region, placements


@every_grid
def test_the_best_path_is_the_best_cover(lattice, monkeypatch):
    rng, verdicts = Random(1), Counter()
    for _, (puzzle, _, placements) in zip(range(40), inventories(lattice, rng)):
        monkeypatch.setattr(lookahead, "MOST_ENTRIES", rng.choice([5, 5000]))
        scores, mixes = [rng.randint(-9, 9) for _ in placements], mixes_of_covers(puzzle)
        covers = finish(search_diagram(shuffled_course(puzzle, rng), ROOM))
        assert covers.has_cover == bool(mixes)
        if mixes:
            best = finish(covers.search_best(scores))
            assert tuple(best) in mixes
            assert sum(map(mul, scores, best)) == max(sum(map(mul, scores, m)) for m in mixes)
        verdicts[covers.has_cover] += 1
    assert len(verdicts) == 2


@every_grid
def test_what_a_reason_says_is_true(lattice):
    reasons = 0
    for puzzle, _, _ in inventories(lattice, Random(2)):
        outcome = finish(search_scores(course_of(puzzle), puzzle.pieces, ROOM))
        mixes = mixes_of_covers(puzzle)
        assert isinstance(outcome, Solved) == (not mixes)
        if outcome.status == "impossible":
            named = {
                name: int(n) for n, name in re.findall(r"(\d+) for each '(.)'", outcome.reason)
            }
            scores = [named.get(piece.name, 0) for piece in puzzle.pieces]
            least, most = map(int, re.findall(r"\d+", outcome.reason)[-2:])
            assert least > most == max(sum(map(mul, scores, mix)) for mix in mixes)
            for mix in mixes:
                assert not all(p.least <= n <= p.most for p, n in zip(puzzle.pieces, mix))
            if (reasons := reasons + 1) == 8:
                break


def test_a_board_too_wide_for_a_diagram_is_left_to_the_other_engines(monkeypatch):
    pieces = (Piece("L", drawn("## #."), 10, 10), Piece("I", drawn("###"), 2, 2))
    course = course_of(Puzzle(box(6, 6), pieces))
    arcs = len(finish(search_diagram(course, ROOM)).tails)
    assert finish(search_diagram(course, arcs)) is not None
    assert finish(search_scores(course, pieces, arcs - 1)) is TOO_WIDE
    monkeypatch.setattr(diagram, "MOST_WAITING", 50)
    assert finish(search_scores(course, pieces, ROOM)) is TOO_WIDE


@every_grid
def test_the_engine_agrees_with_brute_force(lattice, monkeypatch):
    monkeypatch.setattr(narrowing, "STEPS", 20)
    for name, value in (("FIRST_WIDTH", 1), ("FIRST_ARCS", 0), ("LEAST_GAIN", -1)):
        monkeypatch.setattr(engine, name, value)
    rng, verdicts = Random(3), set()
    for _, (puzzle, region, placements) in zip(range(40), inventories(lattice, rng)):
        monkeypatch.setattr(engine, "MOST_ARCS", rng.choice([0, ROOM]))
        outcome = finish(engine.search_inventory(region, placements, puzzle.pieces, rng))
        assert outcome.status != "stopped"
        tiling = outcome.answer if outcome else None
        assert (tiling is not None) == has_tiling(puzzle), puzzle
        if tiling:
            assert_tiles(puzzle, tiling)
        verdicts.add(tiling is None)
    assert len(verdicts) == 2


def test_a_narrowed_route_sweeps_a_room_that_is_entered_in_the_middle_from_its_end(monkeypatch):
    monkeypatch.setattr(narrowing, "STEPS", 5000)
    board = {*box(4, 14), *((4 + x, 6 + y) for x, y in box(14, 2))}
    pieces = (Piece("L", drawn("### #.."), 0, None), Piece("T", drawn("### .#."), 0, None))
    puzzle = Puzzle(tuple(sorted((17 - x, y) for x, y in board)), pieces)
    region = Region.of(puzzle)
    neighbors = neighbors_of(region.cells, SQUARE)
    matrix = matrix_of(finish(region.search_placements()), len(board))
    views = finish(search_views(region.cells, SQUARE))
    view = next(view for view in views if view[0][0] == (0, 6))
    flood = route(view, neighbors, from_corner=True)
    narrow = finish(narrowing.Fronts(view, neighbors, matrix).search_narrower(flood, Random(0)))
    assert sorted(narrow) == sorted(flood)
    before, after = (finish(search_diagram(course_of(puzzle, r), ROOM)) for r in (flood, narrow))
    assert 2 * len(after.tails) < len(before.tails)


THREE_WEDGES = tuple(
    (x, y)
    for x, y in box(22, 20)
    if y in (9, 10) or x <= min(4, y, 19 - y) or (y < 9 and 21 - x <= min(4, y))
)
INVENTORY = [
    Piece(name, drawn(picture), copies, copies)
    for name, picture, copies in [
        ("P", "### .##", 12),
        ("T", "..# ### ..#", 4),
        ("X", ".#. ### .#.", 9),
        ("N", "##.. .###", 1),
        ("Z", "##. .#. .##", 3),
        ("S", "##. .##", 1),
    ]
]


@pytest.mark.slow
@pytest.mark.parametrize("motion", SQUARE.motions()[:3], ids=range(3))
def test_an_inventory_with_one_x_too_many_is_refused_soon(motion):
    puzzle = Puzzle(SQUARE.moved(THREE_WEDGES, motion), tuple(INVENTORY))
    outcome = finish(within_turns(search_tiling(puzzle), 1000))
    assert outcome.witness.pieces == (2,)
    assert outcome.reason == (
        "Score 1 for each 'X'. The pieces to place score 9, "
        "but no mix of their shapes that covers the board scores more than 8."
    )
