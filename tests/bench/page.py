"""Measuring the real page, in a fresh Chromium."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, Page, sync_playwright

from bench.clock import Clock, peak_megabytes
from bench.table import duration
from chromium import launch_chromium
from hosting import static_host
from user import User
from web.build.paths import CACHE, PYODIDE

SITE = CACHE / "bench-site"
VIEWPORT = {"width": 1280, "height": 800}

# A canvas only records what it is told to draw, until someone asks for a pixel.
STOPWATCH = """(type) => {
    const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    let start;
    addEventListener(type, () => { start = performance.now(); }, { capture: true, once: true });
    window.lap = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`No answer followed the ${type}.`)), 30_000);
        new MutationObserver((_, observer) => {
            if (start === undefined || document.body.dataset.state !== "ready") return;
            probe.drawImage(document.getElementById("stage"), 0, 0, 1, 1, 0, 0, 1, 1);
            probe.getImageData(0, 0, 1, 1);
            resolve((performance.now() - start) / 1000);
            observer.disconnect();
        }).observe(document.body, { attributeFilter: ["data-state"] });
    });
}"""


@contextmanager
def fresh_browser() -> Iterator[Browser]:
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        yield browser


@contextmanager
def visit(folder: Path = SITE) -> Iterator[User]:
    """A user at the page, once it is ready."""
    with static_host(folder) as url, fresh_browser() as browser:
        user = User(browser.new_page(viewport=VIEWPORT))
        user.page.goto(url)
        user.wait()
        yield user


def answer_time(page: Page, event: str, act: Callable[[], object]) -> float:
    """The seconds from the event that `act` causes until Python's answer is on the canvas."""
    page.evaluate(STOPWATCH, event)
    act()
    return page.evaluate("window.lap")


def drag_steps(page: Page, start: tuple[float, float], path: Iterable[tuple]) -> list[float]:
    """Press at the start, and time the move to each of these offsets from it, in pixels."""
    x, y = start
    page.mouse.move(x, y)
    page.mouse.down()
    steps = [
        answer_time(page, "pointermove", partial(page.mouse.move, x + dx, y + dy))
        for dx, dy in path
    ]
    page.mouse.up()
    return steps


def record_steps(clock: Clock, page: Page, steps: list[float]) -> str:
    """Record the median step, and return a note of the slow ones."""
    clock.record(median(steps), page_megabytes(page))
    return f"95th percentile {duration(quantiles(steps, n=20)[-1])}"


def page_megabytes(page: Page) -> float | None:
    """The peak of the largest renderer process, which holds the page and its worker."""
    session = page.context.browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    peaks = [peak_megabytes(each["id"]) for each in processes if each["type"] == "renderer"]
    return max(filter(None, peaks), default=None)


@cache
def browser_versions() -> list[str]:
    pyodide = json.loads((PYODIDE / "package.json").read_text())["version"]
    with fresh_browser() as browser:
        return [f"Chromium {browser.version}", f"Pyodide {pyodide}"]
