"""Each step of a drag gives a clearing that is empty, and as large as a fresh search's."""

import random
from itertools import islice

import pytest

from fourfold.core import finish
from fourfold.formats.pointfields import read_outline
from fourfold.squares.clearing import dragging
from fourfold.squares.clearing.check import leaves_outline, leaves_window, points_in
from fourfold.squares.clearing.picture import drawn
from fourfold.squares.clearing.search import FLAT_TOLERANCE, extent_of, search_clearing
from fourfold.squares.clearing.shapes import size_in
from fourfold.squares.ground import ask_anywhere
from fourfold.squares.search import shown_of
from fourfold.squares.solve.clearing.rulers import Ruler
from fourfold.squares.workspace.findings import Findings

PARCEL = [[0, 0], [30, 0], [32, 10], [10, 11], [9, 30], [0, 30]], [[3, 3], [3, 6], [6, 4.5]]
CORRIDOR = [[[0, 0], [30, 20], [29, 22], [-1, 2]]]
LATTICE = [(x, y) for x in range(0, 31, 5) for y in range(0, 31, 5)]


def scattered(count):
    rng = random.Random(count)
    return [(rng.randrange(3000) / 100, rng.randrange(3000) / 100) for _ in range(count)]


def asked(points, rings=None, degrees=False, window=(0, 0, 32, 30), **options):
    scale = 100 if degrees and rings else 1
    if degrees and rings:  # a few kilometers, far north
        points, *rings = (
            [[x / scale, 60 + y / scale] for x, y in each] for each in (points, *rings)
        )
    within = rings and read_outline(list(rings), degrees)
    window = None if rings else window
    return ask_anywhere(points, window, within=within, degrees=degrees, **options)


def spots_in_the_favorite(question, count):
    favorite = shown_of(finish(search_clearing(question.without(0))))
    (x0, y0, x1, y1), _ = drawn(question, favorite)
    rng = random.Random(count)
    shares = [(0.5, 0.5), (0.03, 0.5), *((rng.random(), rng.random()) for _ in range(count - 2))]
    return [(round(x0 + s * (x1 - x0), 3), round(y0 + t * (y1 - y0), 3)) for s, t in shares]


def moved(findings, spot):
    return findings.after_move(0, ask_anywhere([spot]).points[0])


@pytest.mark.parametrize(
    "question",
    [
        asked(scattered(1), circle=True),
        asked(scattered(200), circle=True),
        asked(LATTICE, circle=True),
        asked(scattered(2), CORRIDOR, circle=True),
        asked(scattered(1), PARCEL),
        asked(scattered(40), PARCEL),
        asked(scattered(9), PARCEL, k=7),
        asked(scattered(12), PARCEL, degrees=True),
        asked(scattered(12), PARCEL, degrees=True, circle=True),
    ],
)
def test_a_step_agrees_with_a_fresh_search_without_making_one(question, monkeypatch):
    monkeypatch.delattr(dragging, "search_clearing")
    findings = Findings(question)
    for spot in spots_in_the_favorite(question, 7):
        findings = moved(findings, spot)
        now = findings.question
        ours, fresh = finish(findings.outcome()), finish(search_clearing(now))
        assert ours.status == fresh.status
        ours, fresh = shown_of(ours), shown_of(fresh)
        assert not list(points_in(now, ours))
        assert not leaves_outline(now, ours)
        assert not leaves_window(now, ours)
        assert float(size_in(ours)) <= fresh.upper_bound
        assert float(size_in(fresh)) <= ours.upper_bound
        near = 3e-4 * size_in(ours) if now.degrees else 2.2 * FLAT_TOLERANCE * extent_of(now)
        assert now.k or ours.upper_bound - size_in(ours) <= near


@pytest.mark.parametrize("places", [[(0, 0)], [(0, 0), (10, 0), (-100, 60), (130, -50)]])
def test_a_drag_on_an_all_but_empty_globe(places):
    question = asked(places, degrees=True, window=(-180, -90, 180, 90), circle=True)
    findings = Findings(question)
    for place in (-100, -40), (120, 30):
        findings = findings.after_move(0, question.to_plane(place))
        fresh = finish(search_clearing(findings.question)).answer
        assert finish(findings.outcome()).answer.radius == pytest.approx(fresh.radius, rel=3e-4)


def test_steps_that_are_cancelled_add_up_and_later_ones_measure_little(monkeypatch):
    question = asked(scattered(1000), circle=True)
    spots, findings = spots_in_the_favorite(question, 6), Findings(question)
    measured, distances = [], Ruler.distances

    def counting(ruler, spots, spot, obstacle):
        measured.append(len(spot))
        return distances(ruler, spots, spot, obstacle)

    monkeypatch.setattr(Ruler, "distances", counting)
    finish(search_clearing(question))
    fresh = sum(measured)
    for _ in range(60):
        search = (findings := moved(findings, spots[0])).outcome()
        list(islice(search, 2))
        search.close()
    for spot in spots:
        measured.clear()
        finish((findings := moved(findings, spot)).outcome())
        assert sum(measured) < fresh / 8
