"""The content security policy, and names that look like markup."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from user import User

FETCH = "url => fetch(url, { mode: 'no-cors' }).then(() => 'sent', () => 'blocked')"
MARKUP = "<img id=planted src=x>"


@pytest.fixture
def other_server():
    """A second origin on loopback: its URL, and the paths that it was asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", asked
        server.shutdown()


def test_neither_the_page_nor_the_worker_can_reach_another_origin(browser, site_url, other_server):
    url, asked = other_server
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(site_url)
        User(page).wait()
        for scope in (page, page.workers[0]):
            assert scope.evaluate(FETCH, site_url) == "sent"
            assert scope.evaluate(FETCH, url) == "blocked"
        assert asked == []
        page.goto(url + "unguarded")
        assert "/unguarded" in asked


def test_names_from_files_stay_text(visit):
    user = visit()
    user.open(f"{MARKUP}.txt", "1 2\n3 4\n5 six\n7 8\n")
    assert MARKUP in user.alert
    user.tab("Tiling")
    piece = {"name": MARKUP, "shape": ["##"], "min": 1, "max": 1}
    user.open("puzzle.json", json.dumps({"board": ["##"], "pieces": [piece]}))
    user.press("Try it yourself")
    user.press("Hint")
    assert f"{MARKUP} goes there" in user.status
    assert user.page.locator("#planted").count() == 0
