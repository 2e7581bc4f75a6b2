"""Finding, listing and stepping through tilings, against brute force."""

from collections import Counter
from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest

from fourfold import find_tiling, generate_polyominoes, generate_tilings
from fourfold.core import InputError, Progress, Step, finish
from fourfold.polyforms.lattice import SQUARE, Motion
from fourfold.tiling import classic
from fourfold.tiling.check import check_tiling
from fourfold.tiling.puzzle import Piece, Placement, make_puzzle
from fourfold.tiling.scene import TilingScene
from fourfold.tiling.sets import piece_set
from fourfold.tiling.solve import paced, search_count, search_steps, search_tiling, tilings
from fourfold.tiling.solve.copies import Stock
from fourfold.tiling.solve.placements import Region
from fourfold.tiling.solve.racing import within_turns
from fourfold.tiling.workspace.edits import TilingWorkspace
from placements import placements_of

SMALL = [shape for n in (1, 2, 3, 3, 4) for shape in generate_polyominoes(n, "fixed")]
DOMINO = Piece("domino", ((0, 0), (1, 0)), 0, None)
CORNER = Piece("corner", ((0, 0), (0, 1), (1, 0)), 0, None)
TEE = Piece("T", ((0, 0), (1, 0), (1, 1), (2, 0)), 0, None)


def box(width, height, *holes):
    return [cell for cell in product(range(width), range(height)) if cell not in holes]


def one_of_each(n, kind="free"):
    return [Piece(str(k), shape) for k, shape in enumerate(generate_polyominoes(n, kind))]


def random_puzzle(rng):
    gaps = rng.random() < 0.25
    board = [c for c in box(rng.randint(2, 4), 2 if gaps else 3) if rng.random() < 0.9] or [(0, 0)]
    ranges = [(0, None), (0, None), (1, None), (0, 1), (1, 1), (1, 2), (2, 2), (0, 0)]
    count = rng.randint(1, 4)
    pieces = [Piece(str(k), rng.choice(SMALL), *rng.choice(ranges)) for k in range(count)]
    return make_puzzle(board, pieces, moves=rng.choice(["free", "one-sided", "fixed"]), gaps=gaps)


def brute_force(puzzle):
    every = [one for k in range(len(puzzle.pieces)) for one in placements_of(puzzle, k)]

    def covers(cells):
        if not cells:
            yield ()
            return
        if puzzle.gaps:
            yield from covers(cells - {min(cells)})
        for one in every:
            if one.cells[0] == min(cells) and cells.issuperset(one.cells):
                yield from ((one, *rest) for rest in covers(cells - set(one.cells)))

    def in_range(tiling):
        used = Counter(one.piece for one in tiling)
        return all(
            piece.least <= used[k] and (piece.most is None or used[k] <= piece.most)
            for k, piece in enumerate(puzzle.pieces)
        )

    return sorted(tuple(sorted(t)) for t in covers(set(puzzle.board)) if in_range(t))


def listed(puzzle):
    return (item for item in tilings(puzzle) if not isinstance(item, Progress))


def replayed(search):
    """The placements that the steps leave on the board, and the search's own outcome."""
    board = []
    while True:
        try:
            event = next(search)
        except StopIteration as end:
            return tuple(sorted(board)), end.value
        if isinstance(event, Step):
            piece, cells, depth = event.data
            if event.kind == "place":
                board.append((piece, cells))
            elif event.kind == "lift":
                assert board.pop() == (piece, cells)
            else:
                assert (piece is None) == (len(cells) == 1)
            assert depth == len(board)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_agrees_with_brute_force(seed, monkeypatch):
    if seed % 2:  # Small puzzles then take the paths of large ones.
        for name, value in {"SIGHT": 5, "NARROW_FROM": 4, "WORK_PER_TURN": 300}.items():
            monkeypatch.setattr(paced, name, value)
    rng = Random(seed)
    for _ in range(60):
        puzzle = random_puzzle(rng)
        truth = brute_force(puzzle)
        assert sorted(listed(puzzle)) == truth
        board, stepped = replayed(search_steps(puzzle))
        found, counted = finish(search_tiling(puzzle)), finish(search_count(puzzle))
        if truth:
            assert found.answer in truth
            assert board == stepped.answer
            assert board in truth
            assert check_tiling(puzzle, board).right
            assert counted.answer.total == len(truth)
        else:
            helps = bool(brute_force(replace(puzzle, moves="free")))
            assert [o.witness.flips_would_help for o in (found, stepped, counted)] == [helps] * 3
            assert board == ()


@pytest.mark.parametrize("search", [search_tiling, search_steps])
def test_finishes_a_position_if_it_can_be_finished(search):
    rng = Random(1)
    for _ in range(250):
        puzzle, placed = random_puzzle(rng), []
        every = [one for k in range(len(puzzle.pieces)) for one in placements_of(puzzle, k)]
        for one in rng.sample(every, min(len(every), rng.choice([1, 2, 30]))):
            if check_tiling(puzzle, [*placed, one]).legal:
                placed.append(one)
        truth = [tiling for tiling in brute_force(puzzle) if set(placed) <= set(tiling)]
        outcome = finish(search(puzzle.keeping(placed)))
        assert tuple(sorted(outcome.answer)) in truth if truth else outcome.status == "impossible"


@pytest.mark.parametrize(
    "puzzle",
    [
        make_puzzle(box(15, 15, *product(range(5, 10), range(6, 9))), one_of_each(6)),
        make_puzzle(box(9, 10), one_of_each(5, "one-sided"), moves="one-sided"),
        make_puzzle(box(40, 40, (3, 30), (31, 5)), [DOMINO]),
        make_puzzle(box(32, 32, (20, 9)), [CORNER]),
        make_puzzle(box(24, 24), [TEE]),
        make_puzzle(box(25, 25), one_of_each(5), gaps=True),
    ],
)
@pytest.mark.slow
def test_pages_through_hard_and_large_puzzles(puzzle):
    some = list(islice(listed(puzzle), 3))
    assert len(set(some)) == 3
    assert all(check_tiling(puzzle, tiling).right for tiling in some)
    assert some[0] == finish(search_tiling(puzzle)).answer


def test_fills_gaps_with_spare_copies():
    assert len(finish(search_tiling(make_puzzle(box(3, 3), [DOMINO], gaps=True))).answer) >= 3


def test_the_checker_finds_every_fault():
    pieces = [replace(DOMINO, most=1), replace(CORNER, least=1)]
    wrong = [Placement(0, ((0, 0), (1, 0))), Placement(0, ((1, 0), (3, 0))), Placement(7, ())]
    report = check_tiling(make_puzzle(box(3, 1), pieces), wrong)
    assert (report.overlapped, report.uncovered) == (((1, 0),), ((2, 0),))
    assert (report.off_board, report.misshapen) == (((3, 0),), (1, 2))
    assert (report.too_few, report.too_many, report.right) == ((1,), (0,), False)


def test_refuses_bad_input():
    flat = ("domino", ((0, 0), (1, 0)))
    with pytest.raises(InputError, match="overlap"):
        find_tiling("2x2", [DOMINO], placed=[flat, flat])
    with pytest.raises(InputError, match="board is empty"):
        generate_tilings([], [DOMINO])


@pytest.mark.parametrize("side", [10, 14])
def test_spare_copies_leave_an_area_that_the_rest_add_up_to(side):
    pieces = [replace(piece, most=None) for piece in piece_set("pentominoes,O4")[0]]
    puzzle = make_puzzle(box(side, side), pieces)
    outcome = finish(within_turns(search_tiling(puzzle), 300))
    assert check_tiling(puzzle, outcome.answer).right


def test_the_textbook_solution_finds_the_same_tilings():
    rng, solved = Random(2), 0
    for _ in range(60):
        shapes = rng.sample(SMALL, 4)
        board = box(4, 4)[: sum(map(len, shapes))]
        puzzle = make_puzzle(board, [Piece(str(k), shape) for k, shape in enumerate(shapes)])
        plain = classic.tilings(frozenset(board), [frozenset(shape) for shape in shapes])
        fast = [[frozenset(cells) for _, cells in tiling] for tiling in listed(puzzle)]
        assert Counter(map(frozenset, plain)) == Counter(map(frozenset, fast))
        solved += bool(fast)
    assert solved > 20


def test_places_pieces_on_a_lattice_with_two_sorts_of_cell():
    half_turn = Motion(((-1, 0, 0), (0, -1, 0), (0, 0, -1)), (0, 0, 1))
    triangles = replace(SQUARE, turns=(half_turn.then(half_turn), half_turn), flips=())
    cells = list(product(range(2), range(1), range(2)))  # a strip of four triangles
    three = Stock(((0, 0, 0), (0, 0, 1), (1, 0, 0)), 0, 1)
    down = Stock(((0, 0, 1),), 0, 1)
    assert Region(cells, [three], "free", triangles).placements(three).tolist() == [
        [0, 1, 2],
        [1, 2, 3],
    ]
    assert Region(cells, [down], "fixed", triangles).placements(down).tolist() == [[1], [3]]


def test_an_export_shows_the_step_that_the_player_is_at():
    tab, puzzle = TilingWorkspace(), make_puzzle(box(3, 2), [DOMINO])
    tab.load(TilingScene(puzzle))
    placed = [{"piece": 0, "cells": [[0, 0], [0, 1]], "fill": ""}]
    dead = {"kind": "cell", "cells": [[2, 1]], "pieces": []}
    shown = {"step": {"placed": placed, "obstacle": dead}, "sentence": "A dead end."}
    picture = finish(tab.export(".svg", shown))["text"]
    assert picture.count("<title>domino</title>") == 1
    assert "The obstacle" in picture
    assert "A dead end." in picture
    assert finish(tab.export(".txt", shown))["text"].split() == ["domino", "-", "-"] * 2
    assert finish(tab.export(".svg", {}))["text"].count("<title>domino</title>") == 3
