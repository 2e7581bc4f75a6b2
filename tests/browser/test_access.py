"""The page without a mouse, without color vision, and to a screen reader."""

from pathlib import Path

import pytest

from user import TABS, difference

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
AUDIT = """async () => (await axe.run({ preload: false, resultTypes: ["violations"] })).violations
    .flatMap(({ id, nodes }) => nodes.map((at) => `${id}: ${at.html} ${at.failureSummary}`))"""


def faults(page):
    """What axe-core finds, in both themes."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = []
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        found += page.evaluate(AUDIT)
    return found


def keys(user, *names):
    for name in names:
        user.page.keyboard.press(name)
        user.wait()


@pytest.mark.parametrize("width", [1280, 390])
def test_axe_finds_nothing_on_any_tab(visit, width):
    user, found = visit(), []
    user.page.set_viewport_size({"width": width, "height": 800})
    for tab in TABS:
        user.tab(tab)
        for summary in user.page.locator("summary").all():
            summary.click()
        user.press("Step")
        found += faults(user.page)
    assert found == []


def test_axe_finds_nothing_in_dialogs_and_alerts(visit):
    user = visit()
    user.open("plot.txt", "1 2\n5 six\n")
    assert faults(user.page) == []
    user.press("Shortcuts")
    assert faults(user.page) == []
    licenses = user.page.get_by_role("link", name="Licenses").get_attribute("href")
    assert "Pyodide" in user.page.request.get(licenses).text()
    user.press("Close")
    user.unfold("Check my answer")
    user.field("Your answer").fill("100 100")
    user.press("Check")
    user.page.get_by_role("dialog").wait_for()
    assert faults(user.page) == []


def test_axe_finds_nothing_in_an_embed(visit, site_url):
    assert faults(visit(f"{site_url}?embed").page) == []


def test_keys_edit_points_and_tiles(visit):
    user = visit()
    user.open("plot.txt", "10 10\n400 300\n")
    user.page.locator("#stage").focus()
    keys(user, "]")
    assert "Selected (10, 10)" in user.status
    keys(user, "Shift+ArrowRight", "i", "ArrowDown", "]")
    assert "Selected (20, 10)" in user.status
    keys(user, "[")
    assert "Selected (250, 251)" in user.status

    user.tab("Map")
    colors = user.scene()["colors"]
    user.page.locator("#stage").focus()
    keys(user, "[", "}")
    assert f"Tile 0: {('yellow', 'orange', 'teal', 'navy')[colors[0]]}." in user.status
    keys(user, "Enter")
    assert user.scene()["colors"][0] != colors[0]


def test_patterns_are_remembered_outside_the_scene(visit):
    user = visit()
    user.tab("Map")
    scene, plain = user.scene(), user.pixels()
    user.field("Show colors as patterns too").check()
    patterned = user.pixels()
    assert difference(patterned, plain) > 0.03
    assert user.scene() == scene
    user.page.reload()
    assert difference(user.pixels(), patterned) == pytest.approx(0, abs=0.001)
    user.field("Pin").check()
    assert user.page.locator(".swatch svg").count() == 4


def test_nothing_moves_under_reduced_motion(visit):
    page = visit(wait=False, reduced_motion="reduce").page
    page.context.route("**/pyodide.asm.*", lambda route: None)  # never answered
    page.reload()
    page.locator(".waiting").wait_for()
    assert page.locator("progress:indeterminate:visible").count() == 0
    assert page.evaluate("document.getAnimations().length") == 0
