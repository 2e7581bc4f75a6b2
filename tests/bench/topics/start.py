"""From a cold browser to the first answer."""

from bench.benchmark import Benchmark, Side, Target, within

PEERS = []
MOST_MEGABYTES = 7.5

STOCK_PAGE = """<!doctype html><body><script type="module">
import { loadPyodide } from "./pyodide.mjs";
if ((await loadPyodide()).runPython("1 + 1") === 2) document.body.dataset.state = "ready";
</script>"""

STOPWATCH = """window.lap = new Promise((resolve) => {
    new MutationObserver(() => {
        if (document.body.dataset.state === "ready") resolve(performance.now() / 1000);
    }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
});"""


def open_cold(clock, folder, served=None):
    """Record the time from the navigation until the page is ready, and give its status lines."""
    from bench.page import VIEWPORT, fresh_browser, page_megabytes
    from hosting import static_host

    with static_host(folder, served) as url, fresh_browser() as browser:
        page = browser.new_page(viewport=VIEWPORT)
        page.add_init_script(STOPWATCH)
        page.goto(url)
        page.locator("body[data-state=ready]").wait_for(state="attached", timeout=120_000)
        clock.record(page.evaluate("window.lap"), page_megabytes(page))
        return page.get_by_role("status").all_inner_texts()


def first_answer(clock):
    from bench.page import SITE
    from hosting import before_the_answer, gzipped_megabytes

    served = []
    assert any("square" in line for line in open_cold(clock, SITE, served))
    return f"{gzipped_megabytes(before_the_answer(served)):.2f} MB gzipped"


def stock_pyodide(clock):
    import shutil
    from pathlib import Path
    from tempfile import TemporaryDirectory

    from web.build.paths import PYODIDE

    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(PYODIDE, Path(scratch, "stock"))
        (folder / "index.html").write_text(STOCK_PAGE)
        open_cold(clock, folder)


SMALL_ENOUGH = Target(
    f"at most {MOST_MEGABYTES} MB", lambda ours, _: float(ours.note.split()[0]) <= MOST_MEGABYTES
)

BENCHMARKS = [
    Benchmark(
        "The first live answer",
        Side(first_answer),
        "stock Pyodide, 1 + 1",
        Side(stock_pyodide),
        [within(0.5), SMALL_ENOUGH],
        runs=15,
    )
]
