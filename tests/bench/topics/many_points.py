"""Panning, zooming and dragging among many points in the page."""

import re
from math import cos, dist, sin, tau

from bench.benchmark import Benchmark, Side, under_milliseconds, within

PEERS = []
WIDTH = 100_000
FITTING_SIDES = {100_000: 1000, 3_000: 5000}  # by the number of points
LOOP = [(20 * sin(tau * k / 25), 20 - 20 * cos(tau * k / 25)) for k in range(1, 25)]
FRAME_TIMES = """() => {
    window.frameTimes = [];
    let last;
    requestAnimationFrame(function tick(now) {
        if (last) frameTimes.push((now - last) / 1000);
        last = now;
        requestAnimationFrame(tick);
    });
}"""


def scatter(user, count, k):
    user.unfold("Points:")
    user.field("Count").fill(str(count))
    user.field("To").fill(str(WIDTH))
    user.press("New points")
    user.type("Side k", k)
    user.window = (0, 0, WIDTH, WIDTH)
    user.page.wait_for_timeout(3000)  # for the link, which is made in the background


def pan_and_zoom(clock, count):
    from bench.page import record_steps, visit

    with visit() as user:
        scatter(user, count, k=400)
        before, mouse = user.pixels(), user.page.mouse
        x, y = user.on_page(WIDTH / 2, WIDTH / 2)
        user.page.evaluate(FRAME_TIMES)
        mouse.move(x, y)
        for _ in range(30):
            mouse.wheel(0, -30)
        mouse.down(button="middle")
        mouse.move(x + 200, y + 100, steps=60)
        mouse.up(button="middle")
        note = record_steps(clock, user.page, user.page.evaluate("frameTimes"))
        assert (user.pixels() != before).any()
    return note


def loop_in_answer(user, start):
    """Offsets from the start that go around a small loop in the middle of the square."""
    side, x, y = map(int, re.search(r"(\d+) square fits at \((\d+), (\d+)", user.status).groups())
    left, top = user.on_page(x + side / 2, y + side / 2)
    return [(left - start[0] + dx / 10, top - start[1] + dy / 10 - 2) for dx, dy in LOOP[::3]] * 3


def drag(clock, count, fits, in_answer):
    from bench.page import drag_steps, record_steps, visit

    with visit() as user:
        scatter(user, count, FITTING_SIDES[count] * (1 if fits else 2))
        assert ("not found" not in user.status) == fits
        before = user.scene()["points"]
        middle = min(before, key=lambda point: dist(point, (WIDTH / 2, WIDTH / 2)))
        start = user.on_page(*middle)
        path = loop_in_answer(user, start) if in_answer else LOOP
        steps = drag_steps(user.page, start, path * 2)
        note = record_steps(clock, user.page, steps[5:])
        assert sum(a != b for a, b in zip(before, user.scene()["points"])) == 1
    return note


def drag_row(title, targets, fits, in_answer=False):
    many, few = (Side(drag, count, fits, in_answer) for count in FITTING_SIDES)
    work = f"A drag step among 100,000 points, {title}"
    return Benchmark(work, many, "3,000 points", few, targets, runs=1)


BENCHMARKS = [
    Benchmark(
        "A frame while 1,000,000 points are panned and zoomed",
        Side(pan_and_zoom, 1_000_000),
        targets=[under_milliseconds(20)],
        runs=1,
    ),
    drag_row("until the square and its shading", [under_milliseconds(16.7)], fits=True),
    drag_row("until not found and the largest", [under_milliseconds(16.7)], fits=False),
    drag_row("inside the square, which must move", [within(1.3)], fits=True, in_answer=True),
]
