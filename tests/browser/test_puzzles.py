"""Challenges, packings and the other grids, played by pointer, touch and keys."""

import json
from itertools import product
from xml.etree import ElementTree

import numpy as np

from fourfold.core import finish
from fourfold.formats.palettes import piece_fills
from fourfold.problems import parse
from fourfold.tiling.check import check_tiling
from fourfold.tiling.solve import search_tiling
from fourfold.tiling.workspace.picture import hand_motions
from test_tiling_tab import on_tiling
from user import PAPER, PHONE, difference

KEYS = {"turn": "r", "flip": "f", "tip": "e", "roll": "d"}


class Table:
    """Where things are on the stage, as seen while the board is bare and the tray is full."""

    def __init__(self, user):
        self.user, self.puzzle = user, parse(user.scene()).puzzle
        self.lattice, pixels = self.puzzle.lattice, user.pixels()
        self.box = user.page.locator("#stage").bounding_box()
        paper = (pixels == PAPER).all(axis=2)
        xs, ys = paper.any(axis=0).nonzero()[0], paper.any(axis=1).nonzero()[0]
        corners = np.concatenate([self.lattice.polygon(cell) for cell in self.puzzle.board])
        self.middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
        self.side = (ys[-1] - ys[0]) / np.ptp(corners[:, 1])
        layers = np.split(xs, (np.diff(xs) > 10).nonzero()[0] + 1)
        self.layers = [((run[0] + run[-1]) / 2, (ys[0] + ys[-1]) / 2) for run in layers]
        tray = pixels * (np.arange(len(pixels)) > ys[-1])[:, None, None]
        self.slots = [middle_of(tray, fill) for fill in piece_fills(len(self.puzzle.pieces))]

    def center(self, cell):
        return np.mean(self.lattice.polygon(cell), axis=0)

    def on_page(self, spot):
        return self.box["x"] + spot[0], self.box["y"] + spot[1]

    def at(self, cell):
        layer = self.layers[cell[2] if self.lattice.axes == 3 else 0]
        return self.on_page(layer + (self.center(cell) - self.middle) * self.side)

    def grip(self, piece):
        """A piece is taken by the cell that is nearest its middle."""
        centers = np.array([self.center(cell) for cell in self.puzzle.pieces[piece].shape])
        return int(np.linalg.norm(centers - centers.mean(axis=0), axis=1).round(6).argmin())

    def way_to(self, placement):
        """The fewest motions that make a piece lie so, and the cell that its grip then goes to."""
        shape, motions = self.puzzle.pieces[placement.piece].shape, hand_motions(self.lattice)
        allowed = self.lattice.motions(self.puzzle.moves)
        names = [name for name in KEYS if motions.get(name) in allowed]
        for way in (way for n in range(7) for way in product(names, repeat=n)):
            cells = shape
            for name in way:
                cells = motions[name].apply(cells)
            if self.lattice.normalized(cells) == self.lattice.normalized(placement.cells):
                return way, placement.cells[sorted(cells).index(cells[self.grip(placement.piece)])]
        raise AssertionError("no motions of the hand make the piece lie so")

    def carry(self, placement):
        """Take a piece from the tray, turn it in the air, and let go."""
        (way, cell), page = self.way_to(placement), self.user.page
        page.mouse.move(*self.on_page(self.slots[placement.piece]))
        page.mouse.down()
        page.mouse.move(*self.at(cell), steps=2)
        for name in way:
            page.keyboard.press(KEYS[name])
        page.mouse.up()
        self.user.wait()
        assert placement in parse(self.user.scene()).placed, self.user.status


def middle_of(pixels, fill):
    """The middle of what has this color, however it is shaded."""
    color = np.array(list(bytes.fromhex(fill[1:])))
    ys, xs = (np.abs(pixels - color).max(axis=2) < 9).nonzero()
    return np.median(xs), np.median(ys)


def bare(user, preset):
    user.choose("Start from a puzzle", preset)
    user.press("Try it yourself")
    return Table(user)


def solution_of(user):
    puzzle = parse(user.scene()).position
    return [one for one in finish(search_tiling(puzzle)).answer if one not in puzzle.givens]


def test_a_made_challenge_is_solved_by_hand(visit):
    maker = on_tiling(visit)
    table = bare(maker, "kanoodle")
    maker.choose("Make a challenge", "easy")
    assert maker.status.startswith("Easy challenge, with one solution")
    user = table.user = visit(maker.link())
    opened = user.scene()
    assert opened["placed"] == opened["locked"] == maker.scene()["locked"]

    locked = parse(opened).puzzle.givens[0]
    user.page.mouse.move(*table.at(locked.cells[0]))
    user.page.mouse.down()
    user.page.mouse.move(*table.on_page(table.slots[0]), steps=2)
    user.page.mouse.up()
    assert "is locked in place" in user.status
    user.press("Hint")
    user.press("Start over")
    assert user.scene() == opened
    for placement in solution_of(user):
        table.carry(placement)
    assert user.status.startswith("Solved!")
    user.unfold("Export")
    user.fill("cards", 1)
    one = user.download("Challenge cards")
    user.fill("cards", 3)
    assert len(user.download("Challenge cards")) > 2 * len(one) > 0
    user.press("Another challenge")
    assert "to go" in user.status


def test_a_soma_cube_is_built(visit):
    user = on_tiling(visit)
    table = bare(user, "soma")
    for placement in solution_of(user):
        table.carry(placement)
    assert user.status == "Solved!"
    scene = parse(user.scene())
    assert check_tiling(scene.puzzle, scene.placed).right

    user.press("Show tilings")
    whole = user.pixels()
    x, y = table.at((2, 1, 2))
    user.page.mouse.move(x + 4 * table.side, y)
    user.page.mouse.down()
    user.page.mouse.move(x + 5 * table.side, y + 10, steps=2)
    user.page.mouse.up()
    turned = user.pixels()
    assert difference(turned, whole) > 0.005
    user.page.emulate_media(reduced_motion="reduce")
    user.press("Take apart")
    assert difference(user.pixels(), turned) > 0.005
    user.field("Distinct tilings only").check()
    user.press("Count")
    assert user.status.startswith("There are 11,520 tilings")


def test_hexagons_are_placed_locked_and_painted(visit):
    user = on_tiling(visit)
    table = bare(user, "tetrahexes")
    first, second, *_ = solution_of(user)
    table.carry(first)
    user.press("Lock")
    table.carry(second)
    user.press("Start over")
    assert parse(user.scene()).placed == (first,)
    user.press("Finish")
    assert user.status == "Solved!"

    user.field("Paint the board").check()
    spare = next(cell for cell in table.puzzle.board if cell not in first.cells)
    user.page.mouse.click(*table.at(spare))
    assert "1 too many" in user.status
    assert {*table.puzzle.board} - {*parse(user.scene()).puzzle.board} == {spare}

    user.unfold("Pieces and rules")
    user.press("Draw a piece")
    for key in ("ArrowRight", "Enter", "ArrowDown", "Enter", "ArrowRight", "Enter"):
        user.page.keyboard.press(key)
    user.press("Add piece")
    assert len(parse(user.scene()).puzzle.pieces[-1].shape) == 3


def test_triangles_are_turned_and_placed_by_a_finger(visit):
    user = visit(**PHONE)
    user.tab("Tiling")
    user.choose("Start from a puzzle", "hexiamonds")
    user.press("Try it yourself")
    user.page.evaluate("scrollTo(0, 0)")
    table = Table(user)
    placement = max(solution_of(user), key=lambda one: len(table.way_to(one)[0]))
    way, cell = table.way_to(placement)
    user.page.evaluate("scrollTo(0, 0)")
    slot = table.on_page(table.slots[placement.piece])
    user.touch([slot])
    for name in way:
        user.tap_button(name.capitalize())
    user.touch(np.linspace(slot, table.at(cell), 5).tolist())
    assert user.status.startswith("1 piece placed")
    user.unfold("Export")
    assert ElementTree.fromstring(user.download("For cutting")).get("width").endswith("mm")
    user.fill("mm cells", 12.5)
    assert b"cells of 12.5 mm" in user.download("For cutting")


def test_a_packing_shows_its_bounds_and_is_kept_when_stopped(visit):
    user = on_tiling(visit)
    tee = {"name": "T", "shape": ["###", ".#."], "min": 0, "max": None}
    user.open("bag.json", json.dumps({"board": "6x6", "pieces": [tee], "gaps": True}))
    assert "Another packing may cover more" in user.status
    user.field("Cover the most cells").click()
    user.page.get_by_text("8 pieces cover 32 of 36 cells. No packing covers more.").wait_for()

    cross = tee | {"shape": ["#..", "###", "..#"]}
    user.open("bag.json", json.dumps({"board": "41x41", "pieces": [cross]}))
    user.field("Cover the most cells").click()
    user.page.get_by_text("The best packing covers from").wait_for()
    user.page.keyboard.press("Escape")
    assert "The best packing covers from" in user.status
    kept = parse(user.scene())
    assert len(kept.placed) > 250
    assert check_tiling(kept.position, kept.placed).right
    user.button("Search on").click()
    user.button("Search on").wait_for(state="hidden")
    user.button("Cancel").click()
    assert "The best packing covers from" in user.status
    assert len(parse(user.scene()).placed) >= len(kept.placed)


def test_cubes_are_painted_and_placed_by_keys(visit):
    user = on_tiling(visit)
    tripod = {
        "name": "P",
        "shape": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]],
        "min": 3,
        "max": 3,
    }
    user.open("box.json", json.dumps({"grid": "cube", "board": "2x2x2", "pieces": [tripod]}))
    user.field("Cover the most cells").click()
    user.press("Let pieces stay out")
    assert user.status == "2 pieces cover 8 of 8 cells."
    user.press("Try it yourself")
    user.field("Paint the board").check()
    user.page.locator("#stage").focus()
    for key in ("ArrowRight", "PageUp", "PageUp", "Enter", "ArrowLeft", "Enter"):
        user.page.keyboard.press(key)
        user.wait()
    assert {(0, 0, 2), (1, 0, 2)} < {*parse(user.scene()).puzzle.board}
    user.field("Move pieces").check()
    user.unfold("Pieces and rules")
    user.page.locator("#stage").press("]")
    user.type("Name", "Tripod")
    for key in ("ArrowRight", "PageUp", "Enter"):
        user.page.locator("#stage").press(key)
    user.wait()
    cells = [[1, 0, 1], [1, 0, 2], [1, 1, 1], [2, 0, 1]]
    assert user.scene()["placed"] == [{"piece": "Tripod", "cells": cells}]


def test_clicks_and_the_wheel_turn_a_piece_onto_its_colors(visit):
    user = on_tiling(visit)
    pieces = [{"name": "L", "shape": ["B.", "W.", "BW"]}]
    user.open(
        "p.json", json.dumps({"board": ["BW", "W.", "B."], "pieces": pieces, "colored": True})
    )
    user.press("Try it yourself")
    table, mouse = Table(user), user.page.mouse
    slot, target = table.on_page(table.slots[0]), table.at((0, 1))
    for button in ("right", "left"):
        mouse.click(*slot, button=button)
    mouse.down()
    mouse.move(*target, steps=2)
    mouse.wheel(0, 100)
    user.page.evaluate("new Promise(requestAnimationFrame)")
    mouse.up()
    assert user.status == "Solved!"
    user.unfold("Export")
    assert b"Tilings 1 to 1" in user.download("Sheet of tilings")
