"""Run my program: the editor, the student's worker, and programs in links."""

from http.server import BaseHTTPRequestHandler as Handler

import pytest
from playwright.sync_api import expect

from hosting import static_host
from patience import python_ms
from user import User

SQUARE = """def isEmpty(ptList, nw, se):
    return not any(nw[0] < x < se[0] and nw[1] < y < se[1] for x, y in ptList)

def findSquare(ptList, k):
    for x in [0] + [p[0] for p in ptList]:
        strip = [p for p in ptList if x < p[0] < x + k]
        for y in [0] + [p[1] for p in strip]:
            if max(x, y) + k <= 500 and isEmpty(strip, [x, y], [x + k, y + k]):
                return [x, y]
"""
COLOR = """def fourcolor(m):
    first, second = m.tiles[:2]
    first.color = 0
    second.color = 1
    second.color = None
"""
REACHING = """import js
from pyodide.ffi import JsException

def get():
    request = js.XMLHttpRequest.new()
    request.open("GET", "URL", False)
    request.send()

def findSquare(ptList, k):
    js.fetch("URL", mode="no-cors")
    for name, reach in {
        "site": get,
        "script": lambda: js.importScripts("URL"),
        "drafts": lambda: js.indexedDB.open("fourfold"),
        "caches": lambda: js.caches.keys,
        "page": lambda: js.document,
        "package": lambda: __import__("fourfold"),
    }.items():
        try:
            reach()
            print("reached", name)
        except (JsException, AttributeError, ImportError):
            print("refused", name)
    print("origin", js.origin)
"""


class Student(User):
    @property
    def code(self):
        return self.page.get_by_role("textbox", name="Your program")

    @property
    def outcome(self):
        return self.page.locator(".outcome")

    def begin(self):
        self.button("Run my program").click()
        self.code.wait_for()
        return self

    def write(self, source):
        self.code.press("ControlOrMeta+a")
        self.paste(source)

    def sit(self, button):
        self.button(button).click()
        self.outcome.locator("h3, [role=alert]").wait_for(timeout=python_ms())
        return self.outcome.inner_text()


def test_a_wrong_program_meets_its_smallest_case_and_a_corrected_one_passes(open_page):
    student = Student(open_page()).begin()
    before = student.scene()
    student.write(SQUARE.replace("<= 500", "< 500"))
    assert "tests passed, for" in student.sit("Test")
    student.outcome.get_by_role("button", name="open this case").first.click()
    student.wait()
    assert len(student.scene()["points"]) <= 3
    assert "wrong here" in student.sit("Run")
    expect(student.page.locator(".own-answer img")).to_be_visible()
    student.write(SQUARE)
    assert student.sit("Test").startswith("All ")
    student.press("Undo")
    assert student.scene() == before


def test_an_endless_loop_is_stopped_and_a_crash_points_at_its_line(open_page):
    student = Student(open_page()).begin()
    before, endless = student.scene(), "def findSquare(ptList, k):\n    while True: pass"
    student.write(endless)
    student.button("Run").click()
    student.page.get_by_text("Running…").wait_for(timeout=python_ms())
    student.button("Stop").click()
    expect(student.outcome).to_have_text("Stopped.")
    assert student.page.locator("iframe").count() == 0
    assert student.code.inner_text() == endless
    student.write("def findSquare(ptList, k):\n    print('so far')\n    return 1 / 0")
    said = student.sit("Run")
    assert "ZeroDivisionError" in said
    assert "so far" in said
    expect(student.page.locator(".at-fault")).to_have_text("return 1 / 0")
    assert student.scene() == before


def test_the_player_replays_a_program_and_no_scene_holds_that(open_page):
    student = Student(open_page())
    student.tab("Map")
    before = student.begin().scene()
    student.write(COLOR)
    student.sit("Run")
    student.button("Watch its moves").click()
    position = student.field("Position in the search")
    expect(position).to_have_attribute("max", "4")
    expect(position).to_have_value("4")
    assert student.scene() == before


@pytest.mark.firefox
def test_a_program_reaches_no_network_storage_or_page(open_page, site_url, monkeypatch):
    heard = []
    monkeypatch.setattr(Handler, "log_request", lambda self, *_: heard.append(self.requestline))
    student = Student(open_page(cold=True)).begin()
    student.write(REACHING.replace("URL", f"{site_url}from-the-program"))
    said = student.sit("Run")
    assert any("python-worker.js" in line for line in heard)
    assert not any("from-the-program" in line for line in heard)
    assert said.count("refused") == 6
    assert "origin null" in said


def test_a_program_travels_only_in_its_own_link_and_spares_the_draft(open_page):
    student = Student(open_page()).begin()
    student.write("theirs = 1")
    student.button("Copy a link with the program").click()
    student.outcome.get_by_text("Link copied").wait_for()
    link = student.page.evaluate("navigator.clipboard.readText()")
    assert "&python=" in link
    student.code.press("ControlOrMeta+a")
    student.page.keyboard.type("mine = 0. ,l?")
    assert "&" not in student.link()
    student.page.goto("about:blank")
    student.page.goto(link)
    expect(student.page.get_by_text("came from a link")).to_be_visible(timeout=python_ms())
    expect(student.code).to_have_text("theirs = 1")
    expect(student.page).to_have_url(link.partition("&")[0])
    expect(student.outcome).to_be_empty()
    student.button("Back to my draft").click()
    expect(student.code).to_have_text("mine = 0. ,l?")
    student.button("Restore the starter").click()
    expect(student.code).to_contain_text("def isEmpty")
    student.button("Put my text back").click()
    assert student.download("Save the program") == b"mine = 0. ,l?"


def test_a_first_program_runs_offline_with_the_whole_library_and_a_clock(open_page, built_site):
    with static_host(built_site) as url:
        page = open_page(url, service_workers="allow")
        page.get_by_text("Works offline too.").wait_for(timeout=python_ms())
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.reload()
    student = Student(page)
    student.wait()
    student.begin().write(
        "import numpy, unittest\n"
        "while True: pass\n"
        "def findSquare(ptList, k):\n"
        "    print('sum', numpy.arange(4).sum())"
    )
    said = student.sit("Run")
    assert "Line 2 was cut short" in said
    assert "sum 6" in said
