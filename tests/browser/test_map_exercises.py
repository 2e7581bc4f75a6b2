"""The Map tab as a class uses it: exercises, their checking, worksheets and messages."""

import json
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from test_checking import check
from user import FILLS, PHONE, difference

pytestmark = pytest.mark.firefox

THREE = "100 100\n400 120\n250 380\n"
CORNERS = [(60, 60), (440, 60), (250, 440)]
INFERRED = (0x0B, 0x57, 0xD0)
TEXT_BOXES = """svg => {
    const holder = document.body.appendChild(document.createElement("div"));
    holder.innerHTML = svg;
    // Not a text's client rectangle, to which Firefox adds the width of the halo.
    const letters = [...holder.querySelectorAll("text[text-anchor]")].map((text) => {
        const { x, y, width, height } = text.getBBox(), { a, d, e, f } = text.getScreenCTM();
        return new DOMRect(a * x + e, d * y + f, a * width, d * height);
    });
    const boxes = [holder.firstChild.getBoundingClientRect(), ...letters].map(box => box.toJSON());
    holder.remove();
    return boxes;
}"""


def on_map(visit, sites=THREE, **options):
    user = visit(**options)
    user.tab("Map")
    if sites:
        user.open("sites.txt", sites)
    return user


def key(user, name):
    user.page.keyboard.press(name)
    user.wait()


def pin(user, color_key, spot):
    user.field("Pin").check()
    key(user, color_key)
    user.click(*spot)


def exported(user):
    if not user.button("SVG").is_visible():
        user.unfold("Export")
    return user.download("SVG").decode()


def test_check_takes_the_canvas_or_a_link(visit):
    user = on_map(visit)
    key(user, "m")
    blank = user.link()
    for spot in CORNERS[:2]:
        user.click(*spot)
    user.unfold("Check my answer")
    user.press("Check")
    expect(user.page.locator("dialog .swatched")).to_have_text("yellow")
    expect(user.page.get_by_role("dialog")).to_contain_text(
        "0 and 1 share a border, and both are yellow"
    )
    user.press("Close")
    for color_key, spot in zip("23", CORNERS[1:], strict=True):
        user.field("Yellow").focus()
        key(user, color_key)
        user.click(*spot)
    assert check(user, "")[0].startswith("Right")

    teacher, done = visit(blank), user.link()
    teacher.unfold("Check my answer")
    assert check(teacher, done)[0].startswith("Right")
    teacher.tab("Tiling")
    teacher.unfold("Check my answer")
    assert "another problem: it belongs on the Map tab" in check(teacher, done)[0]


def test_a_pin_stays_when_its_color_is_past_the_limit(visit):
    user = on_map(visit)
    pin(user, "4", CORNERS[0])
    user.choose("Colors", "most 3")
    assert "Tile 0: a pin holds navy, but only the first 3 colors are allowed" in user.status
    swatch = user.page.get_by_role("status").locator(".swatched")
    fill = swatch.evaluate("one => getComputedStyle(one, '::before').backgroundColor")
    assert fill == f"rgb{FILLS[3]}"
    assert user.scene()["pins"] == [[0, 3]]
    user.press("Unpin all")
    assert user.status.startswith("3 tiles in 3 colors")


def test_what_would_spoil_an_exercise_is_off_until_it_is_left(visit):
    user = on_map(visit)
    pin(user, "2", CORNERS[0])
    key(user, "]")
    key(user, "m")
    user.click(*CORNERS[1])
    work = user.scene()
    user.page.locator("#stage").focus()
    for name in [*"xernmi]", "Delete"]:
        key(user, name)
    user.click(100, 100, button="right")
    user.drag((100, 100), (130, 130))
    key(user, "ArrowLeft")
    for name in ("Recolor", "New map"):
        expect(user.button(name)).to_be_disabled()
    for label in ("Colors", "Map to color"):
        expect(user.field(label)).to_have_count(0)
    expect(user.page.get_by_role("alert")).to_have_count(0)
    assert user.scene() == work
    user.press("Hint")
    assert "Tile 1 cannot keep orange. Change it." in user.status
    user.press("Leave exercise")
    assert user.scene() == work | {"by_hand": False}
    key(user, "r")
    assert user.status.startswith("3 tiles in 3 colors")


def test_an_exercise_is_done_by_touch(visit):
    user = on_map(visit, **PHONE)
    user.tap_button("Color by hand")
    for color, spot in zip(("Teal", "Navy", "Yellow"), CORNERS, strict=True):
        user.page.evaluate("scrollTo(0, 0)")
        user.tap_on(user.field(color))
        user.tap(*spot)
    assert user.status.startswith("Done!")
    assert user.scene()["colors"] == [2, 3, 0]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_gray_looks_blank(visit, scheme):
    user = on_map(visit, color_scheme=scheme)
    key(user, "m")
    user.unfold("Look")
    user.choose("Palette", "gray")
    user.page.locator("#stage").focus()
    for color_key in "1234":
        key(user, color_key)
        user.click(*CORNERS[0])
        assert user.color_at(*CORNERS[1])[0] - user.color_at(*CORNERS[0])[0] > 40


def test_a_worksheet_has_every_name_in_the_clear(visit):
    user = on_map(visit, sites=None)
    user.choose("Map to color", "us-states")
    user.press("Color by hand")
    sheet, *texts = user.page.evaluate(TEXT_BOXES, exported(user))
    assert len(texts) == 56
    for text in texts:
        assert sheet["left"] <= text["left"] < text["right"] <= sheet["right"]
        assert sheet["top"] <= text["top"] < text["bottom"] <= sheet["bottom"]
    for a, b in combinations(texts, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        assert min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) <= 0.5


def test_a_pin_stands_above_its_number(visit):
    user = on_map(visit)
    pin(user, "2", CORNERS[0])
    key(user, "m")
    pixels = user.pixels()
    (left, top), (right, bottom) = (map(int, user.on_stage(at, at)) for at in (30, 180))
    tile = pixels[top:bottom, left:right]
    head = (tile == 255).all(axis=2).any(axis=1).nonzero()[0]
    ink = (tile.sum(axis=2) < 330).any(axis=1).nonzero()[0]
    assert ink.max() - head.max() > 12  # the pin's tip, and below it the whole number


def test_an_export_shows_what_the_screen_shows(visit):
    user = on_map(visit)
    pin(user, "2", CORNERS[0])
    key(user, "p")
    user.unfold("Method, balance and look")
    user.field("Show the neighbor graph").check()
    user.press("Color by hand")
    user.click(*CORNERS[1])
    user.press("Hint")
    svg = exported(user)
    assert set(re.findall(r'class="(\w+)"', svg)) == {"pin", "links", "clash", "witness"}
    assert 'fill="url(#color-1)"' in svg
    assert 'fill="#fffefb" id="region-2"><title>2<' in svg
    assert ">2 of 3 tiles colored, with 1 clash.</text>" in svg
    assert ">Tile 1 cannot keep orange. Change it.</text>" in svg


def test_the_reason_is_named_and_framed(visit):
    user = on_map(visit, sites=None)
    user.choose("Map to color", "us-states")
    user.choose("Colors", "most 3")
    assert re.search(
        r"(Nevada|Kentucky|West Virginia) borders .* so \1 needs a fourth", user.status
    )
    outlined = [(user.pixels() == (0xE0, 0x11, 0x5F)).all(axis=2)]
    user.press("Zoom to the reason")
    outlined.append((user.pixels() == (0xE0, 0x11, 0x5F)).all(axis=2))
    before, after = (marks.any(axis=1) for marks in outlined)
    assert after.mean() > 2 / 3 > before.mean()
    assert not after[[0, -1]].any()


@pytest.mark.chromium_only
def test_inferred_borders_are_shown_on_request(visit):
    def square(x):
        ring = [[x, 0], [x + 0.9995, 0], [x + 0.9995, 1], [x, 1], [x, 0]]
        return {"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [ring]}}

    user = on_map(visit)
    expect(user.page.get_by_label("inferred")).to_have_count(0)
    features = [square(0), square(1)]
    user.open("gap.geojson", json.dumps({"type": "FeatureCollection", "features": features}))
    plain = user.pixels()
    user.field("Show the 1 inferred border").check()
    assert (user.pixels() == INFERRED).all(axis=2).any()
    assert exported(user).count('class="inferred"') == 1
    user.field("Show the 1 inferred border").uncheck()
    assert difference(user.pixels(), plain) == 0
