"""Counts and lists on every grid, against a brute force that has its own geometry."""

import random
from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import islice, permutations, product, repeat

import pytest

from fourfold.core import Progress, finish
from fourfold.polyforms.grids import CUBE, LATTICES
from fourfold.tiling.presets import PRESETS
from fourfold.tiling.puzzle import Piece, Placement, Puzzle
from fourfold.tiling.solve import listing, tilings
from fourfold.tiling.solve.copies import without_gaps
from fourfold.tiling.solve.counting import Tally, lockstep, search_tally, stage, tally
from fourfold.tiling.solve.counting.board import prepare, symmetries_of
from fourfold.tiling.solve.counting.orbits import list_in_lockstep
from fourfold.tiling.solve.paging import numbered_tilings, search_two
from fourfold.tiling.solve.placements import Region

RANGES = [(0, None), (0, None), (1, None), (1, 1), (1, 1), (1, 1), (0, 1), (0, 2), (2, 2), (1, 3)]
BOARDS = {
    "square": [product(range(3), range(3)), product(range(4), range(2))],
    "king": [product(range(3), range(3)), product(range(4), range(2))],
    "hex": [
        product(range(3), range(3)),
        [(x, y) for x, y in product(range(3), range(3)) if 0 < x + y < 4],
        [(x, y) for x, y in product(range(4), range(4)) if x + y < 4],
    ],
    "triangle": [
        product(range(2), range(2), range(2)),
        [cell for cell in product(range(2), range(2), range(2)) if 0 < sum(cell) < 3],
        [cell for cell in product(range(3), range(3), range(2)) if sum(cell) < 3],
    ],
    "cube": [product(range(2), range(2), range(2)), product(range(3), range(1), range(2))],
}
BOARDS = {grid: [list(board) for board in boards] for grid, boards in BOARDS.items()}


def motions(grid, moves):
    """Each as a function of a cell. A triangle moves as its center does, tripled."""
    if grid in ("hex", "triangle"):

        def slanted(flip, turns, cell):
            x, y = cell if grid == "hex" else (3 * value + 1 + cell[2] for value in cell[:2])
            x, y = (y, x) if flip else (x, y)
            for _ in range(turns):
                x, y = -y, x + y
            return (x, y) if grid == "hex" else (x // 3, y // 3, x % 3 - 1)

        found = [(f, lambda c, f=f, t=t: slanted(f, t, c)) for f in (0, 1) for t in range(6)]
    else:
        axes, found = range(3 if grid == "cube" else 2), []
        for order, signs in product(permutations(axes), product((1, -1), repeat=len(axes))):
            swaps = sum(order[i] < order[j] for i in axes for j in range(i)) + signs.count(-1)
            pairs = list(zip(order, signs))
            found.append((swaps % 2, lambda c, pairs=pairs: tuple(c[a] * s for a, s in pairs)))
    allowed = [move for flipped, move in found if moves == "free" or not flipped]
    return allowed[:1] if moves == "fixed" else allowed


def slid(cells, grid):
    low = [min(axis) for axis in zip(*cells)]
    low[2:] = [0] if grid == "triangle" else low[2:]
    return [tuple(value - least for value, least in zip(cell, low)) for cell in cells]


def form(cells, colors, grid):
    return frozenset(zip(slid(cells, grid), colors or "#" * len(cells)))


def forms(cells, colors, puzzle):
    grid = puzzle.lattice.name
    return frozenset(form([*map(m, cells)], colors, grid) for m in motions(grid, puzzle.moves))


def brute_force(puzzle):
    """Every tiling, from every subset of the board. None if there are many."""
    grid, board = puzzle.lattice.name, puzzle.board
    ways = [forms(piece.shape, piece.colors, puzzle) for piece in puzzle.pieces]
    sizes, starting = {len(piece.shape) for piece in puzzle.pieces}, {cell: [] for cell in board}
    for subset in (n for n in range(1 << len(board)) if n.bit_count() in sizes):
        cells = tuple(cell for k, cell in enumerate(board) if subset >> k & 1)
        lying = form(cells, [puzzle.colors.get(cell, "#") for cell in cells], grid)
        starting[cells[0]] += [Placement(k, cells) for k, own in enumerate(ways) if lying in own]
    found, stack = set(), [(frozenset(board), ())]
    for _ in range(1500):
        if not stack:
            return {tiling for tiling in found if tiling.issuperset(puzzle.givens)}
        left, placed = stack.pop()
        used = Counter(piece for piece, _ in placed)
        if left:
            stack += [(left - {min(left)}, placed)] * puzzle.gaps
            for one in starting[min(left)]:
                if left.issuperset(one.cells) and used[one.piece] != puzzle.pieces[one.piece].most:
                    stack.append((left.difference(one.cells), (*placed, one)))
        elif all(used[k] >= piece.least for k, piece in enumerate(puzzle.pieces)):
            found.add(frozenset(placed))
    return None


def moved(tiling, cells, pieces):
    return frozenset((pieces[k], tuple(sorted(map(cells.get, under)))) for k, under in tiling)


def symmetries(puzzle):
    def kinds(move):
        found = [
            (forms([*map(move, p.shape)], p.colors, puzzle), p.least, p.most) for p in puzzle.pieces
        ]
        return [(kind, found[:k].count(kind)) for k, kind in enumerate(found)]

    grid, own = puzzle.lattice.name, kinds(tuple)
    for move in motions(grid, "free"):
        cells = dict(zip(puzzle.board, slid([*map(move, puzzle.board)], grid)))
        colors = {cells[cell]: color for cell, color in puzzle.colors.items()}
        if set(cells.values()) == set(cells) and colors == puzzle.colors:
            images = kinds(move)
            if set(images) == set(own):
                pieces = [own.index(kind) for kind in images]
                if moved(puzzle.givens, cells, pieces) == set(puzzle.givens):
                    yield cells, pieces


def random_puzzle(rng, grid):
    """Pieces are cut from the board, often with an image that a symmetry may exchange."""
    lattice, board, pieces = LATTICES[grid], rng.choice(BOARDS[grid]), []
    paint = rng.choice([None, None, lambda c: "BW"[sum(c) % 2], lambda c: "BW"[c[0] == 1]])
    for _ in range(rng.randint(2, 3)):
        cells, size = {rng.choice(board)}, rng.choice([1, 2, 2, 3, 3, 4])
        while len(cells) < size:
            cells |= {rng.choice(lattice.neighbors(rng.choice(sorted(cells))))} & set(board)
        cells, counts = sorted(cells), rng.choice(RANGES)
        for move in [tuple, rng.choice(motions(grid, "free"))][: rng.randint(1, 2)]:
            shape, origins = zip(*sorted(zip(slid([*map(move, cells)], grid), cells)))
            colors = "".join(map(paint, origins)) if paint else ""
            pieces.append(Piece(str(len(pieces)), shape, *counts, colors))
    moves, gaps = rng.choice(["free", "one-sided", "one-sided", "fixed"]), rng.random() < 0.2
    colors = {cell: paint(cell) for cell in board} if paint else {}
    return Puzzle(tuple(board), tuple(pieces), moves, gaps, lattice=lattice, colors=colors)


def random_puzzles(grid, seed, count):
    """Puzzles, each with a map from every tiling to its class. Most have some, and a few givens."""
    rng = random.Random(seed)
    while count:
        puzzle = random_puzzle(rng, grid)
        if not (every := brute_force(puzzle)) and (every is None or rng.random() < 0.95):
            continue
        if every and rng.random() < 0.3:
            puzzle = puzzle.keeping(rng.choice(sorted(map(sorted, every)))[:1])
            every = brute_force(puzzle)
        group, classes = list(symmetries(puzzle)), {}
        for tiling in every:
            if tiling not in classes:
                classes.update({moved(tiling, *each): tiling for each in group})
        count -= 1
        yield puzzle, classes


def listed(events):
    return [frozenset(one) for one in events if not isinstance(one, Progress)]


def check(puzzle, classes, monkeypatch):
    right = Tally(len(classes), len(set(classes.values())))
    monkeypatch.setattr(stage, "WORTH_PRUNING", 0)
    for suits in (lambda _: False, lockstep.fits_lockstep):
        monkeypatch.setattr(tally, "suits_lockstep", suits)
        assert finish(search_tally(puzzle)).answer == right, puzzle
    for room in (1, 10**6):  # With no room to remember, the guided search goes on alone.
        monkeypatch.setattr(listing, "REMEMBERED", room)
        assert Counter(listed(tilings(puzzle))) == Counter(set(classes)), puzzle
        firsts = listed(tilings(puzzle, distinct=True))
        assert Counter(map(classes.get, firsts)) == Counter(set(classes.values())), puzzle
    if (board := finish(prepare(puzzle))) and board.cells:  # Each search alone, with no relay.
        group = finish(symmetries_of(puzzle, board.cells))
        for distinct in (False, True):
            swept = listing.Listing(puzzle, []).swept(board, group)
            for events in [list_in_lockstep(board, group, distinct), swept][: 2 - distinct]:
                found = [
                    frozenset(puzzle.givens + without_gaps(puzzle, one)) for one in listed(events)
                ]
                wanted = set(classes.values()) if distinct else set(classes)
                assert Counter(map(classes.get, found) if distinct else found) == Counter(wanted)
    two = listed(finish(search_two(puzzle)).tilings)
    assert len(set(two) & set(classes)) == len(two) == min(2, right.total), puzzle


@pytest.mark.parametrize("grid", LATTICES)
def test_random_puzzles(grid, monkeypatch):
    for puzzle, classes in random_puzzles(grid, seed=0, count=6):
        check(puzzle, classes, monkeypatch)


def preset(name):
    return PRESETS[name](date(2000, 1, 1))


@pytest.mark.parametrize(
    ("name", "total", "distinct"),
    [
        ("soma", 11_520, 240),
        ("tetracubes", 11_120, 695),
        ("tetrahexes", 18, 9),
        ("hexiamonds", 624, 156),
    ],
)
def test_published_counts(name, total, distinct):
    puzzle = preset(name)
    assert finish(search_tally(puzzle)).answer == Tally(total, distinct)
    every = listed(tilings(puzzle))
    assert len(every) == len(set(every)) == total
    assert len(listed(tilings(puzzle, distinct=True))) == distinct


def test_solid_pentominoes_in_a_long_box_in_small_batches(monkeypatch):
    monkeypatch.setattr(lockstep, "MOST_LANES", 500)
    box = tuple(product(range(2), range(3), range(10)))
    puzzle = replace(preset("pentominoes-3x4x5"), board=box)
    done = [progress.done for progress in search_tally(puzzle)]
    assert done == sorted(done)
    assert finish(search_tally(puzzle)).answer == Tally(96, 12)


def test_the_sweep_takes_over_a_list_of_few_tilings(monkeypatch):
    def stuck(*arguments):
        yield from islice((x for x in list_in_lockstep(*arguments) if isinstance(x, list)), 2)
        yield from repeat(Progress("Stuck"))

    monkeypatch.setattr(listing, "list_in_lockstep", stuck)
    wye = Piece("Y", ((0, 0), (1, 0), (1, 1), (2, 0), (3, 0)), 0, None)
    puzzle = Puzzle(tuple(product(range(10), range(5))), (wye,))
    for group, count in (([], 10), (finish(symmetries_of(puzzle, puzzle.board)), 4)):
        found = listed(listing.Listing(puzzle, group).exhaustive())
        assert len(found) == len(set(found)) == count


def dominoes(side):
    return Puzzle(
        tuple(product(range(side), range(side))), (Piece("I", ((0, 0), (0, 1)), 0, None),)
    )


@pytest.mark.parametrize("side", [12, 22])
def test_countless_distinct_tilings_come_as_they_are_taken(side):
    found = (one for one in tilings(dominoes(side), distinct=True) if not isinstance(one, Progress))
    assert len(set(islice(found, 40))) == 40


def test_the_list_and_the_numbering_begin_with_the_same_tiling():
    assert listed(tilings(dominoes(4)))[0] == listed(numbered_tilings(dominoes(4)))[0]


def test_a_thin_solid_in_a_huge_box_takes_little_room():
    board = ((0, 0, 0), (0, 0, 1), (999, 998, 999), (999, 999, 999))
    region = Region.of(Puzzle(board, (Piece("I", board[:2], 2, 2),), lattice=CUBE))
    assert region.placements(region.stock[0]).tolist() == [[0, 1], [2, 3]]
    assert region.numbers.nbytes + region.starts.nbytes < 2**23
