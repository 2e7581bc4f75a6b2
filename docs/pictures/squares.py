"""The pictures of the pages on empty squares and rectangles."""

import numpy as np

from fourfold.core import Step, finish
from fourfold.formats.pointfields import read_outline
from fourfold.squares.clearing.picture import drawn as drawn_shape
from fourfold.squares.clearing.search import search_clearing
from fourfold.squares.draw import Marks, square_svg
from fourfold.squares.generate import random_points
from fourfold.squares.question import ask
from fourfold.squares.search import search_square
from fourfold.squares.solve.fast import search_room
from fourfold.squares.solve.field import make_field
from fourfold.squares.solve.sieve import make_buckets, sift

TREES, WINDOW = [(2, 3), (5, 1), (8, 3), (3, 6), (1, 8)], (0, 0, 10, 10)
YARD = ask(TREES, 4, WINDOW, method="flush")


def drawn(caption, question=YARD, side=300, **marks):
    return square_svg(question, Marks(**marks), caption, side=side)


def answer(question):
    return question.drawn(finish(search_square(question)).answer)


def flush():
    *blocked, _ = (step.data for step in search_square(YARD) if isinstance(step, Step))
    return drawn(
        "Three flush positions hold a point, and the fourth is empty.",
        found=answer(YARD),
        trail=[(x, y, x + 4, y + 4) for x, y, *_ in blocked],
        points=[step[4:] for step in blocked],
    )


def bands():
    return drawn(
        "A square between the deepest point of one band and the shallowest of the next.",
        found=answer(YARD),
        instead=(2, 0, 6, 8),
        trail=[(0, 0, 10, 4), (0, 4, 10, 8)],
        points=[(5, 1), (3, 6)],
    )


def sieve():
    question = ask(random_points(400, 1, 199, seed=2), 24, (0, 0, 200, 200))
    sifted = sift(make_buckets(make_field(question.points, question.window)), 24, 24)
    return drawn(
        "The live cells, and the points within their reach.",
        question,
        side=480,
        instead=answer(question),
        room=[(x, y, x + 4, y + 4) for y, x in np.argwhere(sifted.live) * sifted.cell],
        points=np.stack([sifted.field.x, sifted.field.y], axis=1),
    )


def shading():
    corners = finish(search_room(YARD.points, YARD.window, 4, 4))
    covered = corners + np.array([0, 0, 4, 4])
    return drawn("Everywhere that a square of side 4 fits.", room=covered, trail=corners)


def pixels():
    question = ask(TREES, window=(1, 1, 10, 10), pixels=True)
    cells = [(x - 0.5, y - 0.5, x + 0.5, y + 0.5) for x in range(1, 11) for y in range(1, 11)]
    marks = {"found": answer(question), "instead": (3, 3, 11, 11), "trail": cells}
    return drawn("A block of 7 × 7 pixels in an empty square of side 8.", question, **marks)


def clearing():
    plot = read_outline([[(0, 0), (12, 0), (12, 5), (6, 5), (6, 9), (0, 9)]], degrees=False)
    question = ask([(2, 2), (1, 7), (10, 2)], within=plot, circle=True)
    found = finish(search_clearing(question)).answer
    box, rim = drawn_shape(question, found)
    caption = "The largest circle that an L-shaped plot holds between three trees."
    return drawn(caption, question, found=box, rim=rim)


PICTURES = {
    "clearings-circle": clearing,
    "squares-flush": flush,
    "squares-bands": bands,
    "squares-sieve": sieve,
    "squares-shading": shading,
    "squares-pixels": pixels,
    "rectangles-family": lambda: drawn(
        "A core between two blocks of columns.",
        found=(3, 0, 5, 10),
        room=[(0, 0, 3, 10), (5, 0, 10, 10)],
    ),
    "rectangles-split": lambda: drawn(
        "Two points cut the wider core into three, and none can beat the answer.",
        trail=[(1, 0, 5, 3), (1, 3, 5, 6), (1, 6, 5, 10)],
        room=[(1, 0, 5, 10)],
        points=[(2, 3), (3, 6)],
        instead=answer(ask(TREES, window=WINDOW, rectangle=True)),
    ),
}
