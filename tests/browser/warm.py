"""Browser profiles in which Python is already running, since starting it is most of a test's time.

Each profile keeps one tab open, the lender, whose worker outlives the tests. A test's page is a
real, new load of the site with empty storage. Only its worker is borrowed, and Python's workspaces
are made anew for it.
"""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page

LENDING = Path(__file__).with_name("lending.js")
EMPTY_STORAGE = """() => new Promise((onsuccess) => {
    localStorage.clear();
    indexedDB.deleteDatabase("fourfold").onsuccess = () => onsuccess();
})"""

JOBS = "jobs = Jobs()"
RESET = """
    from fourfold.service.operations import OPERATIONS, Operations
    OPERATIONS['reset'] = Operations.__init__"""


def with_lent_worker(site: Path, folder: Path) -> Path:
    """A copy of the site that also has the lender's worker: the real one, which can be reset."""
    [worker] = shutil.copytree(site, folder).glob("*/worker.js")
    before, after = worker.read_text("utf-8").split(JOBS)
    worker.with_name("lent-worker.js").write_text(before + JOBS + RESET + after, "utf-8")
    return folder


class WarmProfiles:
    def __init__(self, site_url: str):
        self.site_url = site_url
        self.idle: dict[tuple, list[Page]] = defaultdict(list)

    @contextmanager
    def page(self, browser: Browser, options: dict) -> Iterator[Page]:
        """A blank page, in a profile with these options that no other page is using."""
        idle = self.idle[browser, repr(sorted((options | {"viewport": None}).items()))]
        lender = idle.pop() if idle else self._lender(browser, options)
        page = lender.context.new_page()
        page.set_viewport_size(options["viewport"])
        page.add_init_script(path=LENDING)
        yield page
        for tab in lender.context.pages:
            if tab is not lender:
                tab.close()
        lender.context.unroute_all(behavior="ignoreErrors")
        lender.evaluate(EMPTY_STORAGE)
        idle.append(lender)

    def _lender(self, browser: Browser, options: dict) -> Page:
        """It is an embed, which stores nothing, and it is hidden so that it draws nothing."""
        lender = browser.new_context(**options).new_page()
        lender.add_init_script(path=LENDING)
        lender.goto(f"{self.site_url}?embed&lender")
        lender.evaluate("document.body.hidden = true")
        return lender
