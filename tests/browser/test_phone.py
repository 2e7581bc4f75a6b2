"""A small screen: swipes, and words that must be in view."""

import numpy as np
import pytest
from playwright.sync_api import expect

from user import PHONE, TABS, difference

pytestmark = pytest.mark.firefox

NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}
STICKING_OUT = """() => [...document.querySelectorAll("#app *")]
    .filter((part) => part.getBoundingClientRect().right > 320.5)
    .map((part) => part.outerHTML.slice(0, 80))"""


def middle_point(scene):
    return min(scene["points"], key=lambda point: np.hypot(point[0] - 250, point[1] - 350))


@pytest.mark.parametrize("tab", ["Empty square", "Map"])
def test_a_swipe_from_a_point_of_a_crowd_scrolls_the_page(visit, brand, tab):
    user = visit(**PHONE)
    user.tab(tab)
    scene, before = user.scene(), user.pixels()
    x, y = middle_point({"points": scene.get("points") or scene["sites"]})
    user.swipe((x, y), (x, y - 200))
    if brand == "chromium":  # Firefox's driven touches reach the page, but never scroll it.
        expect(user.button("Undo")).not_to_be_in_viewport()
    assert user.button("Undo").is_disabled()
    assert difference(user.pixels(), before) == 0


def test_a_swipe_pans_a_magnified_picture(visit):
    user = visit(**PHONE)
    user.page.keyboard.type("+++")
    before = user.pixels()
    user.swipe((250, 400), (250, 200))
    assert difference(user.pixels(), before) > 0.005
    assert user.page.evaluate("scrollY") == 0
    assert user.button("Undo").is_disabled()


def test_a_finger_that_rests_drags_one_point_of_3000(visit):
    user = visit(**PHONE)
    before = user.scene()
    assert len(before["points"]) == 3000
    x, y = middle_point(before)
    user.swipe((x, y), (x, y - 200), rest=0.6)
    assert user.page.evaluate("scrollY") == 0
    moves = np.subtract(user.scene()["points"], before["points"])
    assert moves[moves.any(axis=1)].tolist() == [pytest.approx([0, -200], abs=2)]


def test_errors_and_hints_are_in_view(visit):
    user = visit(**NARROW)
    for tab, start in (("Map", "Color by hand"), ("Tiling", "Try it yourself")):
        user.tab(tab)
        user.tap_button(start)
        before = user.status
        user.tap_button("Hint")
        expect(user.page.get_by_role("status")).not_to_have_text(before, use_inner_text=True)
        assert user.page.evaluate("scrollY") > 200
        expect(user.page.get_by_role("status")).to_be_in_viewport(ratio=1)
    user.tab("Empty square")
    user.unfold("Points")
    user.type("Count", -5)
    expect(user.page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    user.tap_button("Dismiss")
    expect(user.page.get_by_role("alert")).to_have_count(0)


def test_nothing_scrolls_sideways_at_320_pixels(visit):
    user = visit(**NARROW)
    for tab in TABS:
        user.tab(tab)
        for summary in user.page.locator("summary").all():
            if "Compare" not in summary.inner_text():
                summary.click()
        for _ in ("player closed", "player open"):
            assert user.page.evaluate(STICKING_OUT) == []
            assert user.page.evaluate("document.documentElement.scrollWidth") == 320
            user.press("Step")
