"""The built site in a real browser."""

from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import Browser, BrowserContext, Page, Request, sync_playwright

from chromium import launch_chromium
from hosting import static_host
from user import User

START_UP_MS = 60_000
CONTEXT_DEFAULTS = {
    "viewport": {"width": 1280, "height": 800},
    "permissions": ["clipboard-read", "clipboard-write"],
    "service_workers": "block",  # One would answer requests before a test's routes saw them.
}


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright, launch_chromium(playwright) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def site_url(built_site: Path) -> Iterator[str]:
    with static_host(built_site) as url:
        yield url


@pytest.fixture
def open_page(browser: Browser, site_url: str) -> Iterator[Callable[..., Page]]:
    """Opens a fragment or a URL in a fresh context, and waits until the page is ready.

    The test fails if a page throws an error or makes a request to another origin.
    """
    contexts: list[BrowserContext] = []
    problems: list[str] = []

    def open_page(fragment_or_url: str = "", *, wait: bool = True, **context_options) -> Page:
        if fragment_or_url and "://" not in fragment_or_url:
            fragment_or_url = "#" + fragment_or_url.removeprefix("#")
        url = urljoin(site_url, fragment_or_url)

        def check_origin(request: Request) -> None:
            target = urlsplit(request.url)
            if target.scheme not in ("blob", "data") and target[:2] != urlsplit(url)[:2]:
                problems.append(f"request to another origin: {request.url}")

        context = browser.new_context(**CONTEXT_DEFAULTS | context_options)
        contexts.append(context)
        context.on("request", check_origin)
        context.on("weberror", lambda e: problems.append(f"page error: {e.error.stack or e.error}"))
        page = context.new_page()
        page.goto(url)
        if wait:
            page.locator("body[data-state=ready]").wait_for(state="attached", timeout=START_UP_MS)
        return page

    yield open_page
    for context in contexts:
        context.close()
    if problems:
        pytest.fail("\n".join(problems), pytrace=False)


@pytest.fixture
def visit(open_page: Callable[..., Page]) -> Callable[..., User]:
    """`open_page`, with a user at the page."""
    return lambda *where, **options: User(open_page(*where, **options))
