"""What the page is told of a puzzle. It knows no grid, so it is told that too."""

from math import dist
from operator import sub
from typing import TypeAlias, TypedDict

from fourfold.core.wire import Update
from fourfold.formats.palettes import piece_fills
from fourfold.polyforms.lattice import Cell, Lattice, Motion, Shape
from fourfold.tiling.draw import ShownObstacle, ShownPlacement, tiling_fills
from fourfold.tiling.painting import color_fills
from fourfold.tiling.presets import calendar_labels
from fourfold.tiling.puzzle import Puzzle, Tiling

Spot: TypeAlias = tuple[float, float]

FLAT_SETS = (
    "dominoes trominoes tetrominoes one-sided-tetrominoes "
    "pentominoes one-sided-pentominoes hexominoes"
)
SETS = {
    "square": FLAT_SETS,
    "king": FLAT_SETS,
    "hex": "dihexes trihexes tetrahexes one-sided-tetrahexes pentahexes",
    "triangle": "diamonds tetriamonds pentiamonds hexiamonds one-sided-hexiamonds heptiamonds",
    "cube": "dicubes tricubes tetracubes pentacubes solid-pentominoes soma bedlam",
}
OUT_OF_THE_PLANE = {
    "tip": Motion(((1, 0, 0), (0, 0, -1), (0, 1, 0)), (0, 0, 0)),  # its top goes away from you
    "roll": Motion(((0, 0, 1), (0, 1, 0), (-1, 0, 0)), (0, 0, 0)),  # its top goes to the right
}


class ShownSort(TypedDict):
    """The cell of one sort that is at the origin. Its neighbors in its layer are steps from it."""

    cell: Cell
    polygon: list[Spot]
    center: Spot
    sides: list[Cell]  # the step across each side of the polygon
    corners: list[Cell]  # the steps to neighbors that share no side


class ShownGrid(TypedDict):
    name: str
    layered: bool  # a cell's third number is its layer, and not its sort
    right: Spot  # how far a cell moves when 1 is added to its x
    down: Spot  # and to its y
    sorts: list[ShownSort]


class ShownMotion(TypedDict):
    matrix: tuple[tuple[int, ...], ...]
    shift: Cell


class ShownPiece(TypedDict):
    name: str
    shape: Shape
    colors: list[str]
    least: int
    most: int | None
    fill: str


class ShownPuzzle(TypedDict):
    grid: ShownGrid
    motions: dict[str, ShownMotion]  # that a hand may give a piece
    board: tuple[Cell, ...]
    colors: list[str]  # of the board's cells, if they have any
    inks: dict[str, str]  # how each color looks
    pieces: list[ShownPiece]
    labels: list[tuple[int, int, str]]
    sets: dict[str, str]  # of pieces for this grid


class TilingUpdate(Update, total=False):
    puzzle: ShownPuzzle
    placed: list[ShownPlacement]
    locked: list[Cell]  # the first cell of each locked piece
    obstacle: ShownObstacle
    shift: Cell  # of the whole board, to make room for cells past its left or top
    resized: bool  # which is part of painting the board
    won: bool  # by the piece that was just put down
    provisional: bool


def puzzle_picture(puzzle: Puzzle) -> ShownPuzzle:
    """The grid, the board and the pieces."""
    pieces = [
        ShownPiece(
            name=p.name, shape=p.shape, colors=[*p.colors], least=p.least, most=p.most, fill=fill
        )
        for p, fill in zip(puzzle.pieces, piece_fills(len(puzzle.pieces)), strict=True)
    ]
    sets = SETS[puzzle.lattice.name].split()
    return {
        "grid": grid_picture(puzzle.lattice),
        "motions": {
            name: {"matrix": motion.matrix, "shift": motion.shift}
            for name, motion in hand_motions(puzzle.lattice).items()
            if motion in puzzle.lattice.motions(puzzle.moves)
        },
        "board": puzzle.board,
        "colors": [puzzle.colors[cell] for cell in puzzle.board] if puzzle.colors else [],
        "inks": color_fills(puzzle),
        "pieces": pieces,
        "labels": [(x, y, text) for (x, y), text in calendar_labels(puzzle).items()],
        "sets": {s: s.replace("-", " ").replace("one ", "one-").capitalize() for s in sets},
    }


def placed_picture(puzzle: Puzzle, placed: Tiling) -> list[ShownPlacement]:
    """The pieces on the board."""
    filled = zip(placed, tiling_fills(puzzle, placed), strict=True)
    return [{"piece": piece, "cells": cells, "fill": fill} for (piece, cells), fill in filled]


def grid_picture(lattice: Lattice) -> ShownGrid:
    """One cell of each sort, and the two slides that make all the others of its layer."""
    unit = lattice.units[0]
    return {
        "name": lattice.name,
        "layered": lattice.axes == 3,
        "right": _between(lattice, unit, (1, 0, *unit[2:])),
        "down": _between(lattice, unit, (0, 1, *unit[2:])),
        "sorts": [_sort_picture(lattice, unit) for unit in lattice.units],
    }


def hand_motions(lattice: Lattice) -> dict[str, Motion]:
    """The least turn clockwise and back, a flip from left to right, and more turns for cubes."""
    turn, others = lattice.turns[1], OUT_OF_THE_PLANE if lattice.axes == 3 else {}
    return {"turn": turn, "back": turn.inverse(), "flip": lattice.mirror, **others}


def _sort_picture(lattice: Lattice, unit: Cell) -> ShownSort:
    polygon = list(lattice.polygon(unit))
    near = [cell for cell in lattice.neighbors(unit) if lattice.axes == 2 or cell[2] == 0]

    def across(start: Spot, end: Spot) -> Cell:
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        return min(near, key=lambda cell: dist(lattice.center(cell), middle))

    sides = list(map(across, polygon, polygon[1:] + polygon[:1]))
    return {
        "cell": unit,
        "polygon": polygon,
        "center": lattice.center(unit),
        "sides": [tuple(map(sub, cell, unit)) for cell in sides],
        "corners": [tuple(map(sub, cell, unit)) for cell in near if cell not in sides],
    }


def _between(lattice: Lattice, start: Cell, end: Cell) -> Spot:
    (x0, y0), (x1, y1) = lattice.center(start), lattice.center(end)
    return x1 - x0, y1 - y0
