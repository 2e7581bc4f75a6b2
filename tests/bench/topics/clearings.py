"""The largest circle and square in an outline, against a tenth of the input, and while dragging."""

import json
from dataclasses import replace
from math import cos, sin, tau
from statistics import median

from bench.benchmark import Benchmark, Side, faster, within

PEERS = []
DRAGGED_AMONG = 3000
SPIRAL = [(k / 40 * cos(tau * k / 9), k / 40 * sin(tau * k / 9)) for k in range(40)]


def island(count):
    """A winding shore of so many corners, and as many sites in its bounding box."""
    import numpy as np

    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    radii = 1000 + 200 * np.sin(5 * angles) + 60 * np.sin(41 * angles)
    turned = angles + 0.04 * np.sin(97 * angles)  # into overhangs, so that it is no star
    shore = np.column_stack([radii * np.cos(turned), radii * np.sin(turned)])
    return np.random.default_rng(count).uniform(-1260, 1260, (count, 2)), shore


def largest(clock, shape, count):
    import fourfold

    find = getattr(fourfold, f"find_empty_{shape}")
    sites, shore = island(100)
    find(sites, within=shore)
    sites, shore = island(count)
    with clock:
        found = find(sites, within=shore).answer
    size = found.radius if shape == "circle" else found.width
    assert 0 < size <= found.upper_bound < size + 1e-5 * 2520


def tab_with(shape):
    """The Empty square tab, with the island's sites in its shore."""
    from fourfold.formats.pointfields import read_outline
    from fourfold.squares.question import ask
    from fourfold.squares.scene import SquareScene
    from fourfold.squares.workspace.edits import SquareWorkspace

    sites, shore = island(DRAGGED_AMONG)
    outline, tab = read_outline([shore.round(2).tolist()], degrees=False), SquareWorkspace()
    tab.load(SquareScene(ask(sites.round(1), within=outline, circle=shape == "circle")))
    return tab


def spiral_in(answer):
    """Spots from the middle of an answer out to its rim."""
    x0, y0, x1, y1 = answer["found"]
    return [((x0 + x1 + s * (x1 - x0)) / 2, (y0 + y1 + t * (y1 - y0)) / 2) for s, t in SPIRAL]


def site_inside(tab):
    return int(abs(tab.question.points.xy - 300).max(axis=1).argmin())


def drag(clock, shape, afresh):
    from bench.table import duration
    from fourfold.core import finish

    tab, steps = tab_with(shape), []
    site = site_inside(tab)
    for spot in spiral_in(finish(tab.answer()))[:: 5 if afresh else 1]:
        with clock:
            tab.move(site, *spot)
            if afresh:
                tab.load(replace(tab.scene(), question=replace(tab.question)))
            assert finish(tab.answer())["status"] == "solved"
        steps.append(clock.seconds)
    clock.record(median(steps[1:]), clock.megabytes)
    return (
        None if afresh else f"first {duration(steps[0])}, then at most {duration(max(steps[1:]))}"
    )


def drag_in_page(clock, shape):
    from bench.page import drag_steps, record_steps, visit
    from fourfold.core import finish
    from fourfold.core.scene import document_of

    tab = tab_with(shape)
    with visit() as user:
        user.open("island.json", json.dumps(document_of(tab.scene()), default=lambda a: a.tolist()))
        user.window = tuple(map(float, tab.question.window.bounds))
        before, (x, y) = user.status, user.on_page(*tab.question.points.xy[site_inside(tab)])
        spots = [user.on_page(*spot) for spot in spiral_in(finish(tab.answer()))]
        steps = drag_steps(user.page, (x, y), [(u - x, v - y) for u, v in [*spots, spots[0]]])
        note = record_steps(clock, user.page, steps[1:])
        user.wait()
        assert user.status != before
    return note


SHAPES = "circle", "square"
BENCHMARKS = [
    Benchmark(
        f"The largest {shape} among {count:,} sites, in an outline of as many corners",
        Side(largest, shape, count),
        f"{count // 10:,} of each",
        Side(largest, shape, count // 10),
        [within(15)],
    )
    for shape in SHAPES
    for count in (10_000, 100_000)
]
BENCHMARKS += [
    Benchmark(
        f"A drag step through the largest {shape} in an outline, among 3,000 sites",
        Side(drag, shape, False),
        "a fresh search",
        Side(drag, shape, True),
        [faster(10)],
        runs=1,
    )
    for shape in SHAPES
]
BENCHMARKS += [
    Benchmark(
        f"A drag step through the largest {shape} in an outline, in the page",
        Side(drag_in_page, shape),
        "ours, native",
        Side(drag, shape, False),
        runs=1,
    )
    for shape in SHAPES
]
