"""Placed pieces stay where they are, in every search and count."""

import json
from dataclasses import replace
from random import Random

import pytest

from commands import answer, refusal, run
from fourfold import count_tilings, find_tiling, generate_tilings
from fourfold.core import Progress, finish
from fourfold.polyforms.lattice import SQUARE
from fourfold.tiling.boards import rectangle
from fourfold.tiling.puzzle import make_piece, make_puzzle
from fourfold.tiling.solve import search_count, search_steps, search_tiling, tilings
from placements import placements_of

DOMINO, BENT = [(0, 0), (1, 0)], [(0, 0), (1, 0), (0, 1)]
L, J = [(0, 0), (0, 1), (0, 2), (1, 2)], [(1, 0), (1, 1), (1, 2), (0, 2)]
SETS = [[DOMINO], [DOMINO, [(0, 0)]], [BENT, DOMINO], [L, J, DOMINO], [DOMINO, [(0, 0), (0, 1)]]]
GIVEN = {"piece": "A", "cells": [[0, 0], [1, 0]]}
PUZZLE = {"board": ["####"] * 2, "pieces": [{"name": "A", "shape": ["##"], "min": 4}]}


def every_tiling(puzzle):
    spots = [one for k in range(len(puzzle.pieces)) for one in placements_of(puzzle, k)]

    def extend(free, chosen):
        if not free:
            used = [sum(one.piece == k for one in chosen) for k in range(len(puzzle.pieces))]
            if all(p.least <= n <= (p.most or n) for p, n in zip(puzzle.pieces, used)):
                yield frozenset(chosen)
            return
        for one in spots:
            if one.cells[0] == min(free) and free.issuperset(one.cells):
                yield from extend(free - set(one.cells), [*chosen, one])
        if puzzle.gaps:
            yield from extend(free - {min(free)}, chosen)

    return list(extend(set(puzzle.board), []))


def symmetries(puzzle):
    """Each as a function from placements to placements."""
    kinds = [
        (set(SQUARE.orientations(p.shape, puzzle.moves)), p.least, p.most) for p in puzzle.pieces
    ]
    for motion in SQUARE.motions():
        if SQUARE.moved(puzzle.board, motion) != puzzle.board:
            continue
        (a, b), (c, d) = motion.matrix
        turned = {(x, y): (a * x + b * y, c * x + d * y) for x, y in puzzle.board}
        left, top = map(min, zip(*turned.values()))
        cell = {old: (x - left, y - top) for old, (x, y) in turned.items()}
        becomes = []
        for k, (ways, *counts) in enumerate(kinds):
            image = ({SQUARE.moved(way, motion) for way in ways}, *counts)
            alike = [j for j, kind in enumerate(kinds) if kind == image]
            becomes += alike[kinds[:k].count(kinds[k]) :][:1]
        if len(becomes) == len(kinds):
            yield lambda placed, cell=cell, becomes=becomes: frozenset(
                (becomes[k], tuple(sorted(map(cell.get, cells)))) for k, cells in placed
            )


@pytest.mark.parametrize("seed", range(120))
def test_against_brute_force(seed):
    rng = Random(seed)
    gaps, counts = seed % 5 == 0, rng.choice([(0, None), (0, None), (1, 4)])
    size = rng.choice([(2, 3), (2, 4)] if gaps else [(2, 2), (2, 4), (3, 3), (3, 4), (2, 6)])
    pieces = [make_piece(str(k), shape, *counts) for k, shape in enumerate(rng.choice(SETS))]
    moves = rng.choice(["free", "one-sided", "fixed"])
    empty = make_puzzle(rectangle(*size), pieces, moves=moves, gaps=gaps)
    everything, group = every_tiling(empty), list(symmetries(empty))
    spots = placements_of(empty, len(pieces) - 1)
    source = sorted(rng.choice(everything)) if everything and seed % 4 else [rng.choice(spots)]
    givens = frozenset(rng.sample(source, min(len(source), rng.choice([1, 1, 2, 9]))))
    mirrored = givens | rng.choice(group)(givens)
    givens = next((t & mirrored for t in everything if mirrored <= t), givens)
    puzzle = replace(empty, givens=tuple(sorted(type(source[0])(*one) for one in givens)))

    kept = {tiling for tiling in everything if givens <= tiling}
    group = [symmetry for symmetry in group if symmetry(givens) == givens]
    classes = {frozenset(symmetry(tiling) for symmetry in group) for tiling in kept}
    listed = [frozenset(one) for one in tilings(puzzle) if not isinstance(one, Progress)]
    assert (len(listed), set(listed)) == (len(kept), kept)
    tally = finish(search_count(puzzle))
    counted = (tally.answer.total, tally.answer.distinct) if tally else (0, 0)
    assert counted == (len(kept), len(classes))
    for search in (search_tiling, search_steps):
        outcome = finish(search(puzzle))
        assert frozenset(outcome.answer) in kept if kept else outcome.status == "impossible"


def saved(tmp_path, **fields):
    (tmp_path / "puzzle.json").write_text(json.dumps(PUZZLE | fields))
    return tmp_path / "puzzle.json"


@pytest.mark.parametrize("scene", [{}, {"fourfold": 1, "type": "tiling", "by_hand": True}])
def test_every_command_keeps_them(tmp_path, scene):
    file = saved(tmp_path, placed=[GIVEN], **scene)
    assert answer("tile", file, "--count")["total"] == "2"
    for command in (["tile"], ["tile", "--trace"], *([["run"], ["run", "--trace"]] * bool(scene))):
        assert GIVEN in answer(*command, file)["solution"]
    link = run("tile", file, "--count", "--link").stdout.strip()
    assert answer("run", link)["total"] == "2"
    run("tile", file, "-o", tmp_path / "solved.fourfold")
    assert answer("tile", tmp_path / "solved.fourfold", "--count")["total"] == "2"
    for right in ("aabc\nddbc", "AAAA\nAAAA"):
        assert run("check", "tiling", file, "-", stdin=right).exit_code == 0
    wrong = run("check", "tiling", file, "-", stdin="abcd\nabcd")
    assert (wrong.exit_code, "A placed on (0, 0) and (1, 0)" in wrong.stdout) == (1, True)


def test_a_tiling_on_show_is_no_position(tmp_path):
    run("tile", saved(tmp_path), "-o", tmp_path / "shown.fourfold")
    scene = json.loads((tmp_path / "shown.fourfold").read_text())
    assert (len(scene["placed"]), scene["fourfold"]) == (4, 1)
    assert answer("tile", tmp_path / "shown.fourfold", "--count")["total"] == "5"
    assert answer("run", saved(tmp_path, **scene | {"counting": True}))["total"] == "5"


def test_a_dead_position_and_an_illegal_one(tmp_path):
    stagger = [GIVEN, {"piece": "A", "cells": [[1, 1], [2, 1]]}]
    assert answer("tile", saved(tmp_path, placed=stagger), "--count")["total"] == "0"
    assert run("check", "tiling", tmp_path / "puzzle.json", "-", stdin="none").exit_code == 0
    assert "No copy of A is left" in refusal("tile", tmp_path / "puzzle.json", "--copies", "1")
    assert "entry 1: A would overlap" in refusal("tile", saved(tmp_path, placed=[GIVEN] * 2))


def test_the_library_takes_them():
    name, _ = find_tiling("2x4", "dominoes").answer[0]
    given = (name, ((1, 0), (2, 0)))
    assert count_tilings("2x4", "dominoes", placed=[given]).answer.total == 1
    assert list(generate_tilings("2x4", "dominoes", placed=[given])) == [
        find_tiling("2x4", "dominoes", placed=[given]).answer
    ]
