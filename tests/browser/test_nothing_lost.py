"""Drafts, storage that fails, and links that ask for too much."""

import base64
import json
import zlib
from random import Random

from playwright.sync_api import expect

from patience import python_ms
from user import User

FULL_STORAGE = """IDBObjectStore.prototype.put = () => {
    throw new DOMException("full", "QuotaExceededError");
}"""
FOLLOW_AS_PYTHON_GIVES_A_LINK = """(link) => {
    const parse = JSON.parse;
    JSON.parse = (text, reviver) => {
        if (text.includes('"fragment"')) [JSON.parse, location.hash] = [parse, link];
        return parse(text, reviver);
    };
}"""
AFTER_THE_DRAFT_IS_READ = """() => new Promise((resolve) => {
    indexedDB.open("fourfold").onsuccess = ({ target }) => {
        target.result.transaction("drafts", "readwrite").oncomplete = () => resolve();
        target.result.close();
    };
})"""


def fragment(tab, **fields):
    text = json.dumps({"fourfold": 1, "type": tab, **fields})
    return f"#{tab}=" + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


def follow(user, link):
    user.page.evaluate("link => { location.hash = link }", link)


def cancel(user):
    user.button("Cancel").click(timeout=python_ms())
    user.wait()


def test_a_duplicate_tab_keeps_a_draft_of_its_own(visit):
    first = visit()
    first.type("Side k", 7)
    first.tab("Map")
    with first.page.expect_popup() as popup:  # It inherits the session, as a duplicate does.
        first.page.evaluate("void open(location.href)")
    second = User(popup.value)
    second.wait()
    second.tab("Empty square")
    assert second.status.startswith("A 7 × 7")
    second.type("Side k", 9)
    second.tab("Map")
    for user, side in ((second, 9), (first, 7)):
        user.page.reload()
        user.tab("Empty square")
        assert user.status.startswith(f"A {side} × {side}")


def test_a_reload_straight_after_an_edit_keeps_it(visit):
    user = visit()
    user.page.evaluate("""() => new MutationObserver(() => {
        if (document.body.dataset.state === "ready") location.reload();
    }).observe(document.body, { attributeFilter: ["data-state"] })""")
    user.page.on("dialog", lambda dialog: dialog.accept())
    user.field("Side k").fill("7")
    with user.page.expect_event("load"):
        user.field("Side k").press("Enter")
    assert user.status.startswith("A 7 × 7")


def test_a_link_that_comes_just_as_the_page_writes_its_own_is_opened(visit):
    user = visit()
    user.page.wait_for_url("**/#square=*")
    user.page.evaluate(FOLLOW_AS_PYTHON_GIVES_A_LINK, fragment("polyominoes", n=4, kind="fixed"))
    user.type("Side k", 7)
    expect(user.page.get_by_role("status")).to_contain_text("19 fixed")
    user.press("Undo")
    assert user.status.startswith("A 7 × 7")
    user.page.wait_for_url("**/#square=*")


def test_a_link_that_comes_while_a_draft_is_being_restored_is_opened(visit):
    def follow_first(route):
        user.page.evaluate(AFTER_THE_DRAFT_IS_READ)
        follow(user, fragment("polyominoes", n=4, kind="fixed"))
        route.continue_()

    user = visit()
    user.type("Side k", 7)
    user.page.wait_for_url(user.link())
    user.page.route("**/examples.json", follow_first)
    user.page.reload()
    assert "19 fixed" in user.status
    user.tab("Empty square")
    assert user.status.startswith("A 7 × 7")


def test_full_storage_is_reported_once_a_reload_would_lose_work(visit):
    user = visit()
    alert = user.page.get_by_role("alert")
    user.page.evaluate(f"() => {{ {FULL_STORAGE} }}")
    user.type("Side k", 7)
    expect(alert).to_have_count(0)  # The address bar holds it.
    user.tab("Map")
    assert "storage is full or blocked" in user.alert
    assert json.loads(user.download("Download"))["k"] == 7
    expect(alert).to_have_count(0)
    user.press("Recolor")
    user.tab("Tiling")
    user.press("Dismiss")
    user.press("Next")
    expect(alert).to_have_count(0)


def test_a_scene_too_large_for_a_link_offers_the_file_and_survives_a_reload(visit):
    user, random = visit(), Random(1)
    user.open("many.txt", "".join(f"{random.random()} {random.random()}\n" for _ in range(55_000)))
    user.press("Copy link")
    assert "too large for a link" in user.alert
    saved = user.download("Download")
    user.page.reload()
    user.wait()
    assert user.download("Save") == saved


def test_a_link_to_endless_work_can_be_cancelled_even_after_a_reload(visit):
    user = visit()
    board = ["#" * 30] * 30
    ell = {"name": "L", "shape": ["#.", "##"], "min": 0, "max": None}
    far_step = {"method": "first-cell", "step": 2**53 - 1}
    tee = ell | {"shape": ["###", ".#."]}
    for link, words in (
        (fragment("tiling", board=board, pieces=[ell], counting=True), "The count was cancelled."),
        (fragment("tiling", board=board, pieces=[tee], player=far_step), "Cancelled"),
        (fragment("polyominoes", n=30, kind="fixed"), "Cancelled"),
    ):
        follow(user, link)
        user.button("Cancel").wait_for()
        user.page.wait_for_url(lambda url, link=link: not url.endswith(link))
        cancel(user)
        assert words in user.status
    user.page.reload()
    cancel(user)
    user.type("Cells n", 4)
    assert "19 fixed" in user.status


def test_a_link_to_a_huge_map_can_be_cancelled(visit):
    user, side = visit(), 300
    before = user.link()
    sites = [[x, y] for x in range(side) for y in range(side)]
    follow(user, fragment("map", window=[0, 0, side, side], sites=sites, tiles=[0] * side**2))
    cancel(user)
    user.page.wait_for_url(before)
    assert "square fits" in user.status
