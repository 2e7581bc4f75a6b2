"""The sweep against plain backtracking, and against published counts."""

import random
from collections import Counter

import pytest

from fourfold.core import Stopped, finish, limits
from fourfold.polyforms.lattice import SQUARE, edge_neighbors
from fourfold.tiling.puzzle import make_piece, make_puzzle
from fourfold.tiling.solve.counting import (
    Tally,
    batches,
    search_one,
    search_tally,
    stage,
)
from placements import placements_of

MOVES = ["free", "one-sided", "fixed"]
PENTOMINOES = {
    "F": ".## ##. .#.",
    "I": "#####",
    "L": "#### #...",
    "N": "##.. .###",
    "P": "### ##.",
    "T": "### .#. .#.",
    "U": "#.# ###",
    "V": "#.. #.. ###",
    "W": "#.. ##. .##",
    "X": ".#. ### .#.",
    "Y": "#### .#..",
    "Z": "##. .#. .##",
}
RANGES = [(0, None), (0, None), (0, None), (1, None), (2, None), (1, 1), (0, 1), (0, 2), (1, 3)]
RANGES += [(2, 2), (0, 0), (0, 50)]


def cells_of(picture):
    rows = picture.split()
    return [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]


def rectangle(width, height):
    return [(x, y) for x in range(width) for y in range(height)]


def pentominoes(board, **rules):
    pieces = [make_piece(name, cells_of(picture)) for name, picture in PENTOMINOES.items()]
    return make_puzzle(board, pieces, **rules)


def copies_of(picture, board):
    return make_puzzle(board, [make_piece("piece", cells_of(picture), 0, None)])


def tally_of(puzzle):
    return finish(search_tally(puzzle)).answer


def in_range(puzzle, tiling):
    used = Counter(piece for piece, _ in tiling)
    return all(
        piece.least <= used[number] and (piece.most is None or used[number] <= piece.most)
        for number, piece in enumerate(puzzle.pieces)
    )


def all_tilings(puzzle):
    """By backtracking, or None if that takes long."""
    placements = [p for n in range(len(puzzle.pieces)) for p in placements_of(puzzle, n)]
    starting = {cell: [p for p in placements if p.cells[0] == cell] for cell in puzzle.board}
    found, stack = set(), [(frozenset(puzzle.board), ())]
    for _ in range(6_000):
        if not stack:
            return found
        left, placed = stack.pop()
        if not left:
            if in_range(puzzle, placed):
                found.add(frozenset(placed))
            continue
        first = min(left)
        if puzzle.gaps:
            stack.append((left - {first}, placed))
        for each in starting[first]:
            most = puzzle.pieces[each.piece].most
            if left.issuperset(each.cells) and sum(p == each.piece for p, _ in placed) != most:
                stack.append((left.difference(each.cells), (*placed, each)))
    return None


def symmetries(puzzle):
    """Each as a map of cells and a map of pieces."""

    def kinds(motion):
        found = [
            (
                frozenset(SQUARE.orientations(SQUARE.moved(piece.shape, motion), puzzle.moves)),
                piece.least,
                piece.most,
            )
            for piece in puzzle.pieces
        ]
        return [(kind, found[:number].count(kind)) for number, kind in enumerate(found)]

    own = kinds(SQUARE.turns[0])
    for motion in SQUARE.motions():
        (a, b), (c, d) = motion.matrix
        turned = [(a * x + b * y, c * x + d * y) for x, y in puzzle.board]
        dx, dy = (min(p[k] for p in puzzle.board) - min(p[k] for p in turned) for k in (0, 1))
        cells, pieces = [(x + dx, y + dy) for x, y in turned], kinds(motion)
        if set(cells) == set(puzzle.board) and set(pieces) == set(own):
            yield dict(zip(puzzle.board, cells)), [own.index(kind) for kind in pieces]


def count_orbits(puzzle, tilings):
    group, unseen, orbits = list(symmetries(puzzle)), set(tilings), 0
    while unseen:
        tiling = unseen.pop()
        orbits += 1
        for cells, pieces in group:
            image = [(pieces[n], tuple(sorted(map(cells.get, under)))) for n, under in tiling]
            unseen.discard(frozenset(image))
    return orbits


def random_board(rng):
    """A rectangle with some cells cut out, often symmetrically."""
    width, height = rng.choice([(4, 4), (4, 4), (3, 3), (5, 5), (4, 3), (2, 6), (5, 4), (7, 1)])
    cut = rng.sample(rectangle(width, height), rng.choice([0, 0, 1, 2, 3]))
    mirrors = [lambda x, y: (width - 1 - x, y), lambda x, y: (width - 1 - x, height - 1 - y)]
    for mirror in rng.sample([*mirrors, lambda x, y: (y, x)], rng.randrange(4)):
        cut += [mirror(*cell) for cell in cut]
    return [(x + 1, y + 2) for x, y in rectangle(width, height) if (x, y) not in cut] or [(0, 0)]


def random_pieces(rng):
    """Often a piece comes with its images or a twin, so that symmetries exchange pieces."""
    pieces = []
    for _ in range(rng.randint(1, 3)):
        cells, size = [(0, 0)], rng.choice([1, 2, 2, 3, 3, 3, 4, 4])
        while len(set(cells)) < size:
            cells.append(rng.choice(edge_neighbors(rng.choice(cells))))
        counts = rng.choice(RANGES)
        for motion in rng.choice(
            [*map(SQUARE.motions, MOVES), SQUARE.motions("free")[::4], SQUARE.motions("fixed")]
        )[:4]:
            pieces.append(make_piece(str(len(pieces)), SQUARE.moved(cells, motion), *counts))
    return pieces


def random_puzzles(seed, count):
    """Puzzles with all their tilings. Most have some."""
    rng = random.Random(seed)
    while count:
        moves, gaps = rng.choice(MOVES), rng.random() < 0.2
        puzzle = make_puzzle(random_board(rng), random_pieces(rng), moves=moves, gaps=gaps)
        tilings = all_tilings(puzzle)
        if tilings or (tilings is not None and rng.random() < 0.1):
            count -= 1
            yield puzzle, tilings


def check_against_backtracking(seed, count):
    for puzzle, tilings in random_puzzles(seed, count):
        assert tally_of(puzzle) == Tally(len(tilings), count_orbits(puzzle, tilings)), puzzle
        assert tally_of(puzzle).total == len(tilings), puzzle
        one = finish(search_one(puzzle)).answer
        assert frozenset(one) in tilings if tilings else one is None, puzzle


@pytest.fixture
def eager_pruning(monkeypatch):
    monkeypatch.setattr(stage, "WORTH_PRUNING", 0)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.usefixtures("eager_pruning")
@pytest.mark.slow
def test_random_puzzles(seed):
    check_against_backtracking(seed, 20)


def test_random_puzzles_with_weights_as_python_integers(monkeypatch):
    monkeypatch.setattr(batches, "WEIGHT_LIMIT", 4)
    check_against_backtracking(10, 15)


@pytest.mark.parametrize(
    ("puzzle", "total", "distinct"),
    [
        (pentominoes(rectangle(10, 6)), 9356, 2339),
        (pentominoes(rectangle(4, 15)), 1472, 368),
        (pentominoes(rectangle(20, 3)), 8, 2),
        (pentominoes(set(rectangle(8, 8)) - {(3, 3), (3, 4), (4, 3), (4, 4)}), 520, 65),
        (pentominoes(rectangle(30, 2)), 0, 0),
        (copies_of("##", rectangle(8, 8)), 12_988_816, 1_629_189),
        (copies_of("##", rectangle(8, 8)[1:-1]), 0, 0),
        (copies_of("### .#.", rectangle(10, 10)), 0, 0),
    ],
)
def test_published_counts(puzzle, total, distinct):
    assert tally_of(puzzle) == Tally(total, distinct)


def test_dominoes_on_a_long_strip_count_past_64_bits():
    ways, next_ways = 1, 1
    for _ in range(150):
        ways, next_ways = next_ways, ways + next_ways
    strip = copies_of("##", rectangle(150, 2))
    assert tally_of(strip).total == ways > 2**100
    tiling = finish(search_one(strip)).answer
    assert tuple(sorted(cell for _, cells in tiling for cell in cells)) == strip.board


def test_a_frontier_past_64_bits():
    """Bars of 12 lie across in one block of 12 columns, or not at all."""
    assert tally_of(copies_of("#" * 12, rectangle(12, 12))) == Tally(2, 1)
    assert tally_of(copies_of("#" * 12, rectangle(14, 12))) == Tally(4, 3)


def test_counters_past_64_bits():
    """Many single cells, told apart only by their names."""
    pieces = [make_piece(str(n), [(0, 0)], 0, 1) for n in range(70)]
    assert tally_of(make_puzzle(rectangle(2, 1), pieces)) == Tally(70 * 69, 70 * 69 // 2)
    pairs = [make_piece(str(n), [(0, 0)], 0, 2) for n in range(25)]
    assert tally_of(make_puzzle(rectangle(3, 1), pairs)).total == 25**3 - 25


def test_placing_nothing_is_a_tiling_when_gaps_are_allowed():
    puzzle = make_puzzle(rectangle(2, 2), [make_piece("I", cells_of("###"), 0, 1)], gaps=True)
    assert tally_of(puzzle) == Tally(1, 1)
    assert finish(search_one(puzzle)).answer == ()


def test_with_little_memory_the_states_are_swept_in_parts(monkeypatch):
    puzzle = pentominoes(rectangle(12, 5))
    whole = list(search_tally(puzzle))
    monkeypatch.setattr(limits, "COUNTING_BYTES", 1_500_000)
    done = [progress.done for progress in search_tally(puzzle)]
    assert len(done) > 2 * len(whole)
    assert done == sorted(done)
    assert 0 <= done[0] < done[-1] <= 1
    assert tally_of(puzzle) == Tally(4040, 1010)
    tiling = finish(search_one(puzzle)).answer
    assert tuple(sorted(cell for _, cells in tiling for cell in cells)) == puzzle.board


@pytest.mark.parametrize("search", [search_tally, search_one])
def test_with_no_room_for_the_placements_it_stops(monkeypatch, search):
    monkeypatch.setattr(limits, "COUNTING_BYTES", 1000)
    outcome = finish(search(pentominoes(rectangle(10, 6))))
    assert isinstance(outcome, Stopped)
    assert "memory limit" in outcome.reason
