"""The built site in a real browser."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import (
    Browser,
    Error,
    Page,
    Playwright,
    Request,
    WebError,
    expect,
    sync_playwright,
)

from chromium import launch_chromium
from firefox import FIREFOX, launch_firefox
from hosting import static_host
from patience import python_ms, step_ms
from user import User
from warm import WarmProfiles, with_lent_worker

CONTEXT_DEFAULTS = {
    "viewport": {"width": 1280, "height": 800},
    "permissions": ["clipboard-read", "clipboard-write"],
    "service_workers": "block",  # One would answer requests before a test's routes saw them.
}
CHROMIUM_ONLY = ("permissions", "is_mobile", "has_touch")
# Firefox reports as errors what the policy refuses a student's worker: Pyodide's own probe for its
# kind of worker, and what a test's program reaches for.
REFUSED_TO_A_PROGRAM = re.compile(r"Security-Policy.*(data:text/javascript, |/from-the-program )")
PAGES = pytest.StashKey[list[Page]]()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "firefox: the test runs in Firefox too")
    config.addinivalue_line("markers", "chromium_only: unlike the others of its file")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """A test that is marked `firefox` runs there too."""
    marked = metafunc.definition.get_closest_marker
    if marked("firefox") and not marked("chromium_only") and "brand" in metafunc.fixturenames:
        absent = pytest.mark.skipif(not FIREFOX or os.name == "nt", reason="no Firefox to drive")
        metafunc.parametrize("brand", ["chromium", pytest.param("firefox", marks=absent)])


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Firefox is slow to drive, so it takes only the first case of each test."""
    first: dict[str, pytest.Item] = {}
    items[:] = [
        item
        for item in items
        if "[firefox" not in item.name or first.setdefault(item.nodeid.split("[")[0], item) is item
    ]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Iterator[None]:
    """A failure comes with what the pages said, which is often its cause."""
    try:
        return (yield)
    except Exception as failure:
        for page in item.stash.get(PAGES, []):
            with suppress(Error):
                words = page.locator("[role=status], [role=alert]").all_inner_texts()
                failure.add_note(f"The page said: {words}")
        raise


@pytest.fixture
def brand() -> str:
    return "chromium"


@pytest.fixture(scope="session")
def playwright() -> Iterator[Playwright]:
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright: Playwright) -> Iterator[Browser]:
    with launch_chromium(playwright) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def firefox(playwright: Playwright) -> Iterator[Callable[[bool], Browser]]:
    """Gives a Firefox with a touch screen or without. Each is started when first needed."""
    with ExitStack() as ending:
        yield cache(lambda touch: ending.enter_context(launch_firefox(playwright, touch)))


@pytest.fixture(scope="session")
def site_url(built_site: Path, tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    site = with_lent_worker(built_site, tmp_path_factory.mktemp("hosted") / "site")
    with static_host(site) as url:
        yield url


@pytest.fixture(scope="session")
def profiles(site_url: str) -> WarmProfiles:
    return WarmProfiles(site_url)


@pytest.fixture
def open_page(
    request: pytest.FixtureRequest, brand: str, profiles: WarmProfiles, site_url: str
) -> Iterator[Callable[..., Page]]:
    """Opens a fragment or a URL in an empty profile, and waits until the page is ready.

    The page borrows a Python that is already running. It starts its own if it is not waited for,
    is `cold`, or is on another host.

    The test fails if a page throws an error or makes a request to another origin.
    """
    problems: list[str] = []

    def open_page(where: str = "", *, wait: bool = True, cold: bool = False, **options) -> Page:
        if where and "://" not in where:
            where = "#" + where.removeprefix("#")
        url, options = urljoin(site_url, where), CONTEXT_DEFAULTS | options
        if brand == "firefox":
            program = request.getfixturevalue("firefox")(options.get("has_touch", False))
            options = {name: options[name] for name in options if name not in CHROMIUM_ONLY}
        else:
            program = request.getfixturevalue("browser")

        def check_origin(request: Request) -> None:
            target = urlsplit(request.url)
            if target.scheme not in ("blob", "data") and target[:2] != urlsplit(url)[:2]:
                problems.append(f"request to another origin: {request.url}")

        def note_error(event: WebError) -> None:
            error = f"page error: {event.error.stack or event.error}"
            if not REFUSED_TO_A_PROGRAM.search(error):
                problems.append(error)

        if wait and not cold and url.startswith(site_url):
            page = ending.enter_context(profiles.page(program, options))
        else:
            page = ending.enter_context(program.new_context(**options)).new_page()
        for event, listener in (("request", check_origin), ("weberror", note_error)):
            page.context.on(event, listener)
            ending.callback(page.context.remove_listener, event, listener)
        request.node.stash.setdefault(PAGES, []).append(page)
        page.context.set_default_timeout(step_ms())
        page.context.set_default_navigation_timeout(python_ms())
        expect.set_options(timeout=step_ms())
        page.goto(url)
        if wait:
            User(page).wait()
        return page

    with ExitStack() as ending:
        yield open_page
    if problems:
        pytest.fail("\n".join(problems), pytrace=False)


@pytest.fixture
def visit(open_page: Callable[..., Page]) -> Callable[..., User]:
    """`open_page`, with a user at the page."""
    return lambda *where, **options: User(open_page(*where, **options))
