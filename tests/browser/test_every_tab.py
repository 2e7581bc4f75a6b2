import json
from pathlib import Path

from user import difference

RELEASED = sorted((Path(__file__).parents[1] / "fixtures" / "links").glob("*.json"))


def test_bad_files_and_links_leave_the_scene(visit):
    user = visit()
    link, before = user.link(), user.pixels()
    user.open("plot.txt", "1 2\n3 4\n5 six\n7 8\n")
    assert "plot.txt: line 3" in user.alert
    user.page.goto(link[:-40])
    user.page.get_by_text("link is cut off").wait_for()
    user.page.wait_for_url(link)
    assert difference(user.pixels(), before) == 0
    assert user.button("Undo").is_disabled()


def test_a_saved_scene_picks_its_tab_and_can_be_undone(visit):
    user = visit()
    user.tab("Map")
    user.press("Recolor")
    saved, picture = user.download("Save"), user.pixels()
    user.press("New map")
    user.tab("Empty square")
    user.open("mine.fourfold", saved)
    assert difference(user.pixels(), picture) == 0
    user.press("Undo")
    assert "square fits" in user.status
    user.press("Redo")
    assert user.download("Save") == saved


def test_a_reload_keeps_every_tab(visit):
    user = visit()
    user.type("Side k", 7)
    user.tab("Map")
    user.press("Recolor")
    colored = user.scene()
    user.page.reload()
    assert user.status.startswith("40 tiles")
    assert user.scene() == colored
    user.tab("Empty square")
    assert user.status.startswith("A 7 × 7 square")


def test_released_links_open(visit):
    user = visit()
    for file in RELEASED:
        fixture = json.loads(file.read_text(encoding="utf-8"))
        user.page.goto(user.page.url.partition("#")[0] + fixture["link"])
        user.page.get_by_text(fixture["sentence"]).wait_for()
        scene = user.scene()
        assert {name: scene[name] for name in fixture["holds"]} == fixture["holds"]
