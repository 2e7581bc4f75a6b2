"""What works alike on every tab: held keys, pasting, fields, links and framing."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from user import difference

pytestmark = pytest.mark.firefox

POINTS = "100 100\n400 300\n"
# Each reply comes so late that the page takes the work for slow.
SLOW_PYTHON = """() => {
    const post = BroadcastChannel.prototype.postMessage;
    BroadcastChannel.prototype.postMessage = function (message) {
        setTimeout(() => post.call(this, message), 350);
    };
}"""
AS_PNG = """async (stage) => {
    const png = await new Promise((resolve) => stage.toBlob(resolve));
    return [...new Uint8Array(await png.arrayBuffer())];
}"""


def assert_one_step(user, before):
    assert user.scene() != before
    user.press("Undo")
    assert user.scene() == before


def test_a_held_arrow_is_one_step_and_loses_no_move_under_load(visit):
    user = visit()
    user.open("plot.txt", POINTS)
    user.click(100, 100)
    user.hold("ArrowRight", 5)
    before = user.scene()
    assert before["points"][0] == [105, 100]
    user.page.evaluate(SLOW_PYTHON)
    user.page.locator("#stage").focus()
    for _ in range(40):
        user.page.keyboard.down("ArrowRight")
        user.page.wait_for_timeout(30)
    user.page.keyboard.up("ArrowRight")
    user.wait()
    assert user.scene()["points"][0] == [145, 100]
    assert_one_step(user, before)


def test_a_held_arrow_in_a_field_is_one_step(visit):
    user = visit()
    user.type("Side k", 3)
    before = user.scene()
    user.field("Side k").focus()
    user.hold("ArrowUp", 12)
    assert user.scene()["k"] == 15
    assert_one_step(user, before)


@pytest.mark.parametrize(
    ("tab", "key"), [("Empty square", "d"), ("Map", "r"), ("Polyominoes", "["), ("Tiling", "n")]
)
@pytest.mark.chromium_only
def test_a_held_key_is_one_step_on_every_tab(visit, tab, key):
    user = visit()
    user.tab(tab)
    before = user.scene()
    user.page.locator("#stage").focus()
    user.hold(key, 3)
    assert_one_step(user, before)
    assert user.button("Undo").is_disabled()


def test_cells_pasted_into_a_number_field_are_opened(visit):
    user = visit()
    user.field("Side k").click()
    user.page.keyboard.press("ControlOrMeta+a")
    user.paste("12\r\n")
    user.page.keyboard.press("Enter")
    assert "12 × 12" in user.status
    user.paste("10\t20\r\n30\t40\r\n55\t66\r\n")
    scene = user.scene()
    assert (scene["points"], scene["k"]) == ([[10, 20], [30, 40], [55, 66]], 12)


@pytest.mark.parametrize(
    ("tab", "fold", "labels"),
    [
        ("Empty square", "Points", ["Side k", "Count", "Seed"]),
        ("Map", "Sites:", ["Points", "Tiles"]),
        ("Polyominoes", None, ["Cells n"]),
    ],
)
def test_a_refusal_names_the_field_by_its_label(visit, tab, fold, labels):
    user = visit()
    user.tab(tab)
    if fold:
        user.unfold(fold)
    for label in labels:
        good = user.field(label).input_value()
        user.type(label, -3)
        assert re.match(f"{label}(: .*| )must be ", user.alert)
        user.fill(label, good)


@pytest.mark.parametrize("length", [4, -40])
def test_a_cut_off_link_shows_no_answer(visit, length):
    user = visit()
    example, (site, fragment) = user.status, user.link().split("#")
    cut = f"{site}#{fragment[:length]}"
    user = visit(cut)
    for _ in ("opened", "reloaded"):
        assert "link" in user.alert
        assert user.status == "This link was not opened."
        expect(user.page.locator("#stage")).to_be_hidden()
        assert user.page.url == cut
        user.page.reload()
    user.press("Go on without it")
    assert user.status == example.split("\n")[0]
    expect(user.page.locator("#stage")).to_be_visible()


@pytest.mark.chromium_only
def test_a_link_copied_from_an_embed_opens_the_whole_page(visit, site_url):
    user = visit(f"{site_url}?embed")
    user.page.locator("#stage").focus()
    user.page.keyboard.press("l")
    user.page.get_by_text("Link copied").wait_for()
    assert user.page.evaluate("navigator.clipboard.readText()").startswith(f"{site_url}#square=")


def test_zooming_to_a_large_answer_does_not_zoom_out(visit):
    def side_of_the_square():
        red, _, blue = np.moveaxis(user.pixels(), 2, 0)
        return (red - blue > 40).sum(axis=0).max()

    user = visit()
    user.open("plot.txt", POINTS)
    user.type("Side k", 250)
    before = side_of_the_square()
    user.press("Zoom to the answer")
    assert 1.2 * before < side_of_the_square() < len(user.pixels())


@pytest.mark.parametrize("tab", ["Empty square", "Map", "Polyominoes", "Tiling"])
@pytest.mark.chromium_only
def test_a_png_shows_the_step_that_is_being_watched(visit, tab):
    user = visit()
    user.tab(tab)
    user.unfold("Export")
    answer = user.pixels()
    for _ in range(2):
        user.press("Step")
    assert user.pixels().shape != answer.shape or difference(user.pixels(), answer) > 0
    png = user.download("PNG")
    assert list(png) == user.page.locator("#stage").evaluate(AS_PNG)
