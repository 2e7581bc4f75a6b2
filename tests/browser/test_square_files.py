"""The Empty square tab: files in degrees, what another file keeps, and what an export shows."""

import random
import re
from xml.etree import ElementTree

import pytest

pytestmark = pytest.mark.firefox

POINTS = "100 100\n400 120\n250 380\n"
TOWN = "name,lat,lon\nmill,60,10\nwell,60.009,10.002\nfarm,60.002,10.015\ninn,60.01,10.02\n"
WIDTH, HEIGHT = 1115.8, 1114.1  # of the town, in meters


def on_page(user, east, north):
    user.window = (0, 0, WIDTH, HEIGHT)
    return user.on_page(east, HEIGHT - north)


def drag(user, start, end):
    user.page.mouse.move(*on_page(user, *start))
    user.page.mouse.down()
    user.page.mouse.move(*on_page(user, *end), steps=6)
    user.page.mouse.up()
    user.wait()


def exported(user):
    """The words of the SVG, and its paths."""
    svg = ElementTree.fromstring(user.download("SVG"))
    return " ".join(text.text for text in svg.findall("{*}text")), svg.findall("{*}path")


def corner_of(path):
    return [float(number) for number in re.findall(r"[\d.]+", path.get("d"))[:2]]


def test_degrees_are_north_up_and_in_meters(visit):
    user = visit()
    user.open("town.csv", TOWN)
    user.type("Side k, in meters", 500)
    assert user.status == "A 500 × 500 m square fits at (10, 60)."
    drag(user, (112, 1003), (300, 300))
    scene = user.scene()
    assert (scene["fourfold"], scene["degrees"]) == (2, True)
    assert scene["points"][1] == pytest.approx([10.0054, 60.0027], abs=1e-4)
    assert user.status.startswith(f"A 500 × 500 m square fits at ({scene['points'][1][0]}, ")

    friend = visit(user.link())
    assert friend.status == user.status.partition("\n")[0]
    friend.page.keyboard.press("]")
    assert "Selected (10, 60)." in friend.status
    friend.unfold("Export")
    assert friend.download("CSV").decode("utf-8-sig").startswith("lon,lat\n10,60\n")


@pytest.mark.chromium_only
def test_the_square_is_dragged_and_played_in_degrees(visit):
    user = visit()
    user.open("town.csv", TOWN)
    user.type("Side k, in meters", 500)
    drag(user, (250, 250), (750, 350))
    x, y = user.scene()["probe"]
    assert (x, y) == pytest.approx((10.009, 60.0009), abs=1e-4)
    assert user.status == f"The square at ({x}, {y}) holds 1 point."
    user.page.keyboard.press("w")
    user.wait()
    assert user.scene()["probe"][1] > y
    user.type("Side k, in meters", 1050)
    user.press("Step")
    told = "The square at (10, 60) holds the point (10.002, 60.009)."
    if told not in user.status:
        user.press("Step")
    assert told in user.status
    user.unfold("Export")
    assert told in exported(user)[0]


@pytest.mark.chromium_only
def test_degrees_can_be_taken_as_a_plane(visit):
    user = visit()
    user.open("town.csv", TOWN)
    user.unfold("Method and window")
    user.field("Points are longitude and latitude").click()
    assert user.status.startswith("The largest empty square is 0.01 × 0.01, at")
    scene = user.scene()
    assert (scene["y_up"], "degrees" in scene) == (True, False)
    assert "mill" in scene["properties"][0][1]
    user.press("Undo")
    assert " m " in user.status


@pytest.mark.chromium_only
def test_a_continent_is_shown_with_a_way_to_a_window_that_works(visit):
    user, rng = visit(), random.Random(1)
    rows = "".join(f"{rng.randint(-120, -70)},{rng.randint(28, 48)}\n" for _ in range(50))
    user.open("states.csv", "lon,lat\n" + rows)
    assert user.status.startswith("This window is too large")
    user.press("Take a smaller window here")
    assert re.match(r"The largest empty square is [\d.]+ × [\d.]+ m", user.status)


def test_an_export_shows_what_the_screen_shows(visit):
    user = visit()
    user.open("three.txt", POINTS)
    user.type("Side k", 150)
    user.drag((175, 75), (250, 375))
    user.unfold("Export")
    words, (_, room, _, square, marked) = exported(user)
    assert words == user.status
    assert words.endswith("holds 1 point.")
    assert room.get("fill") == "#2a9d94"
    assert corner_of(square) == pytest.approx([1.6 * v for v in user.scene()["probe"]])
    assert corner_of(marked) == [400, 608]
    user.type("Side k", 450)
    words, paths = exported(user)
    assert words.split() == user.status.split()
    assert words.startswith("Empty square not found")
    assert any(path.get("stroke-dasharray") for path in paths)


def test_another_file_keeps_settings_and_drops_what_was_the_old_files(visit):
    user = visit()
    user.open("plots.csv", "id,easting,northing\n1,10,10\n2,40,12\n3,25,38\n")
    assert user.scene()["y_up"]
    assert user.field("Column for x").is_visible()
    user.unfold("Method and window")
    user.field("Points are pixels").click()
    user.click(250, 250, button="right")
    user.page.keyboard.press("]")
    assert "Selected" in user.status
    user.open("three.txt", POINTS)
    assert user.field("Points are pixels").is_checked()
    assert not user.field("y grows upward").is_checked()
    assert not user.field("Column for x").is_visible()
    user.page.mouse.move(0, 0)
    user.page.keyboard.press("Delete")
    user.wait()
    assert len(user.scene()["points"]) == 3

    saved = user.download("Save")
    user.open("plots.csv", "id,x,y\n1,10.5,10\n2,40,12\n")
    assert "These points cannot be pixels." in user.status
    user.open("saved.fourfold", saved)
    assert not user.field("Column for x").is_visible()


def test_the_page_says_which_window_it_took(visit):
    user = visit()
    user.open("whole.txt", POINTS)
    assert "The window is the classic one, (0, 0) to (500, 500)." in user.status
    user.open("decimal.txt", POINTS + "10.5 20\n")
    assert "The window is their bounding box, (10.5, 20) to (400, 380)." in user.status
