import pytest

from user import FILLS, difference, fills_in

TWO_TILES = "two\n2 0 2 0 1\n0 0 1 0 1 1 0 1\n1\n1 0 2 0 2 1 1 1\n0\n"


def on_map(visit):
    user = visit()
    user.tab("Map")
    user.window = (0, 0, 10000, 10000)
    return user


def test_from_a_click_to_a_link(visit):
    user = on_map(visit)
    assert fills_in(user.pixels()) == [0, 1, 2, 3]
    before = user.scene()
    tile = before["tiles"][7]
    user.click(*before["sites"][7])
    assert user.scene()["colors"][tile] == (before["colors"][tile] + 1) % 4

    still = user.pixels()
    user.drag(before["sites"][7], (5000, 5000), release=False)
    assert difference(user.pixels(hover=True), still) > 0
    user.page.mouse.up()
    user.click(*before["sites"][20], button="right")
    user.field("Add").check()
    user.click(2500, 2500)
    assert len(user.scene()["sites"]) == 400
    assert "in 4 colors, no two neighbors alike" in user.status

    friend = visit(user.link())
    assert friend.scene() == user.scene()
    assert difference(friend.pixels(), user.pixels()) < 0.002  # patched against painted whole


def test_new_recolor_and_clear(visit):
    user = on_map(visit)
    user.unfold("Sites:")
    for label, value in {"Points": 90, "Tiles": 12, "Seed": 5}.items():
        user.field(label).fill(str(value))
    user.press("New map")
    assert user.status.startswith("12 tiles in")
    first = user.pixels()
    user.press("Recolor")
    assert difference(user.pixels(), first) > 0.02
    user.press("Clear colors")
    assert fills_in(user.pixels()) == []
    user.click(5000, 5000)
    assert len(fills_in(user.pixels())) >= 3


def test_a_tile_list_opens_and_recolors(visit):
    user = on_map(visit)
    user.open("two.txt", TWO_TILES)
    user.window = (0, 0, 2, 1)
    left = FILLS.index(user.color_at(0.5, 0.5))
    user.click(0.5, 0.5)
    assert user.color_at(0.5, 0.5) == FILLS[(left + 1) % 4] != user.color_at(1.5, 0.5)


def test_north_can_be_put_on_top_and_stays_there(visit):
    user = visit()
    user.tab("Map")
    user.open("towns.csv", "lat,lon\n100,250\n400,250\n")
    assert "latitude" in user.alert
    user.press("Dismiss")
    user.open("towns.csv", "y,x\n100,250\n400,250\n")
    top, bottom = user.color_at(100, 50), user.color_at(100, 450)
    user.unfold("Method, balance and look")
    user.field("y grows upward").check()
    assert (user.color_at(100, 50), user.color_at(100, 450)) == (bottom, top)
    user.drag((250, 100), (250, 50))
    assert user.scene()["sites"][1][1] == pytest.approx(450, abs=2)
    assert visit(user.link()).color_at(100, 50) == bottom
    user.unfold("Export")
    user.press("Send sites to Empty square")
    assert user.scene()["y_up"]
