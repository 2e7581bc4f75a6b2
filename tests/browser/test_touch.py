"""Fingers on a phone, and the page inside another page."""

import json
import re

from playwright.sync_api import expect

from user import PHONE, TABS, User, difference

POINTS = "100 100\n400 300\n"


class Fingers:
    """Real touch events, at spots of the page."""

    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)

    def send(self, kind, *spots):
        points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(spots)]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def slide(self, start, end, lift=True):
        self.send("touchStart", start)
        for i in range(1, 7):
            self.send("touchMove", [a + (b - a) * i / 6 for a, b in zip(start, end, strict=True)])
        if lift:
            self.send("touchEnd")


def test_drag_tap_and_pinch(visit):
    user = visit(**PHONE)
    user.open("plot.txt", POINTS)
    fingers, start, at = Fingers(user.page), user.scene(), user.on_page

    fingers.slide(at(400, 300), at(300, 400), lift=False)
    user.wait()
    fingers.send("touchStart", at(300, 400), at(200, 200))
    fingers.send("touchEnd")
    assert user.scene() == start, "a second finger cancels the drag"

    fingers.slide(at(400, 300), at(300, 400))
    dragged = user.scene()
    assert dragged != start
    user.page.touchscreen.tap(*at(450, 50))
    user.page.get_by_text("Points: 3").wait_for()

    scene, before = user.scene(), user.pixels()
    fingers.send("touchStart", at(200, 200), at(300, 300))
    fingers.send("touchMove", at(100, 100), at(400, 400))
    fingers.send("touchEnd")
    assert user.scene() == scene
    assert difference(user.pixels(), before) > 0


def test_every_tab_fits_a_phone(visit):
    user = visit(**PHONE)
    for tab in TABS:
        user.tab(tab)
        for summary in user.page.locator("summary").all():
            summary.click()
        for _ in ("player closed", "player open"):
            assert user.page.evaluate("document.documentElement.scrollWidth") == 390
            answer = user.page.locator(".answer")
            assert answer.evaluate("box => box.scrollHeight <= box.clientHeight")
            assert not re.search(r"click|shift|space|keys", answer.inner_text(), re.IGNORECASE)
            user.press("Step")


def test_a_long_note_is_not_clipped(visit):
    user = visit(**PHONE)
    user.tab("Map")
    square = [[[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]]
    geometry = {"type": "Polygon", "coordinates": square}
    region = {"type": "Feature", "properties": {"name": "Far Away " * 40}, "geometry": geometry}
    user.open("far.geojson", json.dumps({"type": "FeatureCollection", "features": [region]}))
    user.page.keyboard.press("}")
    note = user.page.locator(".notes", has_text="Far Away").bounding_box()
    assert note["y"] + note["height"] <= user.page.locator("#stage").bounding_box()["y"] + 1


def test_an_embed_lets_its_host_scroll_and_keeps_nothing(visit, site_url):
    author = visit()
    author.open("plot.txt", POINTS)
    source = author.link().replace("#", "?embed#")
    page = visit(f"{site_url}nowhere", wait=False, **PHONE).page
    page.set_content(
        '<meta name="viewport" content="width=device-width"><body style="height: 4000px">'
        f'<iframe src="{source}" width="360" height="560"></iframe>'
    )
    frame = page.locator("iframe").element_handle().content_frame()
    user, fingers, entries = User(frame), Fingers(page), page.evaluate("history.length")
    user.wait()
    assert frame.get_by_role("tab").count() == 0

    fingers.slide(user.on_page(400, 300), user.on_page(400, 100))
    link = frame.locator(f"a:not([href$='{source.partition('#')[2]}'])")
    assert "embed" not in link.get_attribute("href").partition("#")[0]
    page.mouse.move(*user.on_page(250, 400))
    page.keyboard.down("Control")
    page.mouse.wheel(0, 20)
    page.keyboard.up("Control")
    assert page.evaluate("scrollY") == 0

    page.mouse.wheel(0, 50)
    page.wait_for_function("scrollY >= 50")
    fingers.slide(user.on_page(250, 450), user.on_page(250, 200))
    page.wait_for_function("scrollY > 100")
    assert page.evaluate("history.length") == entries
    assert frame.evaluate("indexedDB.databases()") == []
    assert frame.evaluate("sessionStorage.length") == 0


def test_the_controls_for_a_move_are_on_screen_with_the_stage(visit):
    user = visit(**PHONE)
    user.tab("Map")
    user.press("Color by hand")
    user.page.evaluate("scrollTo(0, 0)")
    expect(user.field("Navy")).to_be_in_viewport(ratio=1)
    user.tab("Tiling")
    expect(user.button("Flip")).to_be_in_viewport(ratio=1)
