"""Browser profiles in which Python is already running, since starting it is most of a test's time.

Each profile keeps one tab open, the lender, whose worker outlives the tests. A test's page is a
real, new load of the site with empty storage. Only its worker is borrowed, and Python's workspaces
are made anew for it.
"""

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


class WarmProfiles:
    def __init__(self, browser: Browser, site_url: str):
        self.browser, self.site_url = browser, site_url
        self.idle: dict[str, list[Page]] = defaultdict(list)

    @contextmanager
    def page(self, options: dict) -> Iterator[Page]:
        """A blank page, in a profile with these options that no other page is using."""
        idle = self.idle[repr(sorted((options | {"viewport": None}).items()))]
        lender = idle.pop() if idle else self._lender(options)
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

    def _lender(self, options: dict) -> Page:
        """It is an embed, which stores nothing, and it is hidden so that it draws nothing."""
        lender = self.browser.new_context(**options).new_page()
        lender.add_init_script(path=LENDING)
        lender.goto(f"{self.site_url}?embed&lender")
        lender.evaluate("document.body.hidden = true")
        return lender
