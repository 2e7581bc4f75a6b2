"""What a first visit downloads, and what a visitor sees while Python loads and when it cannot."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hosting import before_the_answer, gzipped_megabytes, static_host
from patience import python_ms
from user import PHONE, fills_in

PARTS = ("pyodide.asm.wasm", "boot.zip", "start.bin", "square.bin")
SLOW_MS = 300  # after which Save does not wait for an edit


def held_back(visit, where="", **options):
    """A visitor whose Python does not come until the function that is given with them is called."""
    user = visit(wait=False, **options)
    url = user.page.url.split("#")[0]
    user.page.goto("about:blank")
    user.page.context.route("**/start.bin", lambda route: None)
    user.page.goto(url + where)
    expect(user.page.get_by_role("progressbar", name="Loading Python")).to_be_visible()
    return user, lambda: user.page.context.unroute("**/start.bin")


@pytest.mark.parametrize(("tab", "part"), [("Empty square", "square.bin"), ("Map", "map.bin")])
def test_a_link_needs_only_the_start_and_its_own_tab(visit, built_site, tmp_path, tab, part):
    author, served = visit(), []
    author.tab(tab)
    answer, fragment = author.status, author.link().partition("#")[2]
    site = shutil.copytree(built_site, tmp_path / "site")
    for path in site.glob("*/*.bin"):
        if path.name not in ("start.bin", part):
            path.unlink()
    with static_host(site, served) as url:
        assert visit(f"{url}#{fragment}", service_workers="allow").status == answer
        files = [path for path in before_the_answer(served) if path.exists()]
    assert part in {path.name for path in files}
    assert gzipped_megabytes(files) <= 7.5


def test_the_examples_are_drawn_and_marked_until_python_has_loaded(visit):
    user, release = held_back(visit, **PHONE)
    page, mark = user.page, user.page.get_by_text("Preview, not yet live")
    page.get_by_role("tab", name="Map").click()
    expect(page.get_by_text("40 tiles in 4 colors")).to_be_visible()
    expect(mark).to_be_in_viewport()
    assert page.locator("body").get_attribute("data-state") == "loading"
    wait, user.wait = user.wait, lambda: None
    preview = user.status
    assert fills_in(user.pixels()) == [0, 1, 2, 3]
    release()
    wait()
    expect(mark).to_be_hidden()
    assert user.status == preview


def test_an_example_does_not_pass_for_the_scene_of_a_link(visit):
    author = visit()
    author.type("Side k", 7)
    user, release = held_back(visit, "#" + author.link().partition("#")[2])
    stage, side = user.page.locator("#stage"), user.page.get_by_label("Side k").first
    expect(user.page.get_by_role("status").first).to_have_text("Opening…")
    expect(stage).to_have_css("opacity", "0")
    expect(side).to_be_hidden()
    expect(user.page.get_by_text("Preview")).to_be_hidden()
    with user.page.expect_download(timeout=python_ms()) as saved:
        user.button("Save").click()
        user.page.wait_for_timeout(SLOW_MS * 2)
        release()
    assert json.loads(Path(saved.value.path()).read_bytes())["k"] == 7
    user.wait()
    expect(stage).to_have_css("opacity", "1")
    expect(side).to_have_value("7")


def test_a_late_part_that_fails_loses_nothing_and_can_be_tried_again(visit, built_site, tmp_path):
    site = shutil.copytree(built_site, tmp_path / "site")
    contents = {path: path.read_bytes() for path in site.glob("*/*.bin") if path.name not in PARTS}
    for path in contents:
        path.write_text("Sign in to this network")
    with static_host(site) as url:
        user = visit(url)
        user.type("Side k", 7)
        user.tab("Map")
        assert "Check your connection, and try again" in user.alert
        for path, data in contents.items():
            path.write_bytes(data)
        user.press("Run again")
        assert "40 tiles in 4 colors" in user.status
        expect(user.page.get_by_role("alert")).to_be_hidden()
        user.tab("Empty square")
        assert user.scene()["k"] == 7


def test_progress_is_the_share_of_bytes_that_have_come(visit, built_site):
    sizes = {name: next(built_site.glob(f"*/{name}")).stat().st_size for name in PARTS}
    user, held = visit(cold=True), []
    user.page.context.route("**/start.bin", lambda route: held.append(route))
    user.page.reload()
    total = sum(sizes.values())
    share = (total - sizes["start.bin"]) / total
    bar = user.page.get_by_role("progressbar", name="Loading Python")
    expect(bar).to_have_js_property("value", share, timeout=python_ms())
    held[0].continue_()
    user.wait()
    expect(bar).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "stand_in", "reason"),
    [
        ("start.bin", None, "Could not download start.bin (the server answered 404)"),
        ("pyodide.asm.js", None, "Could not download pyodide.asm.js"),
        ("worker.js", None, "Could not download the worker"),
        ("boot.zip", b"Sign in to this network", "arrived damaged"),
    ],
)
def test_a_failed_load_says_why_and_can_be_tried_again(
    visit, built_site, tmp_path, name, stand_in, reason
):
    site = shutil.copytree(built_site, tmp_path / "site")
    [path] = site.glob(f"*/{name}")
    contents = path.read_bytes()
    path.unlink()
    if stand_in:
        path.write_bytes(stand_in)
    with static_host(site) as url:
        user = visit(url, wait=False)
        expect(user.page.get_by_role("alert")).to_contain_text(reason, timeout=python_ms())
        path.write_bytes(contents)
        user.press("Try again")
        assert "square" in user.status
