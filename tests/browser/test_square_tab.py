import pytest

from user import difference

ACCENT = (200, 70, 31)
POINTS = "100 100\n400 120\n250 380\n"


def is_tinted(color):
    return color[0] > color[2] + 25


def test_from_a_file_to_a_link(visit):
    user = visit()
    assert user.status.startswith("A 20 × 20 square fits at")
    assert len(user.scene()["points"]) == 3000

    user.open("three.txt", POINTS)
    user.type("Side k", 150)
    assert user.status == "A 150 × 150 square fits at (100, 0)."
    assert is_tinted(user.color_at(200, 60))
    assert not is_tinted(user.color_at(50, 60))

    user.drag((100, 100), (60, 300), release=False)
    assert user.status == "A 150 × 150 square fits at (0, 0)."
    assert is_tinted(user.color_at(50, 60, hover=True))
    user.page.mouse.up()
    user.click(40, 40)
    assert user.status == "A 150 × 150 square fits at (40, 0)."
    user.click(400, 120, button="right")
    assert user.scene()["points"] == [[60, 300], [250, 380], [40, 40]]

    link = user.link()
    user.page.wait_for_url(link)
    friend = visit(link)
    assert friend.scene() == user.scene()
    assert difference(friend.pixels(), user.pixels()) == 0


def test_a_slide_is_live_and_is_undone_as_one(visit):
    user = visit()
    before = user.status
    slider = user.field("Side k, by slider").bounding_box()
    middle = slider["y"] + slider["height"] / 2
    user.page.mouse.move(slider["x"] + slider["width"] / 3, middle)
    user.page.mouse.down()
    user.page.mouse.move(slider["x"] + slider["width"] - 2, middle, steps=6)
    assert user.status.startswith("Empty square not found")
    user.page.mouse.up()
    user.press("Undo")
    assert user.status == before
    assert user.button("Undo").is_disabled()


def test_a_point_is_dragged_true_after_a_zoom_and_a_pan(visit):
    user = visit()
    user.open("three.txt", POINTS)
    x, y = user.on_page(100, 100)
    unit = user.on_page(101, 100)[0] - x
    mouse = user.page.mouse
    mouse.move(x, y)
    mouse.wheel(0, -347)  # twice the size
    for (x0, y0), (x1, y1) in [((90, 90), (130, 90)), ((40, 0), (40 + 60 * unit, 0))]:
        mouse.move(x + x0, y + y0)
        mouse.down()
        mouse.move(x + x1, y + y1, steps=4)
        mouse.up()
    assert user.scene()["points"][0] == pytest.approx([130, 100], abs=1)


def test_the_classic_method_agrees_and_can_be_cancelled(visit):
    user = visit()
    fast = user.status
    user.unfold("Method and window")
    user.choose("Method", "flush")
    assert user.status == fast
    user.field("Side k").fill("90")
    user.field("Side k").press("Enter")
    user.press("Cancel")
    assert user.status == "Cancelled."
    user.choose("Method", "fast")
    assert user.status.startswith("Empty square not found")


def test_the_room_is_shaded_and_the_square_can_be_dragged(visit):
    user = visit()
    user.open("three.txt", POINTS)
    user.type("Side k", 150)
    red, green, _ = user.color_at(250, 250)
    assert green > red + 10
    user.drag((200, 60), (150, 110))
    assert user.status == "The square at (50, 50) holds 1 point."
    assert user.color_at(100, 100) == ACCENT
    assert visit(user.link()).status == "The square at (50, 50) holds 1 point."
    user.press("Find room for it")
    assert "fits at (100, 0)" in user.status


def test_the_largest_square_and_rectangle_mark_what_stops_them(visit):
    user = visit()
    user.open("three.txt", POINTS)
    user.type("Side k", 400)
    assert "The largest empty square is 300 × 300, at (100, 0)." in user.status
    user.choose("Find", "largest rectangle")
    assert user.status == "The largest empty rectangle is 500 × 260, at (0, 120)."
    assert user.color_at(400, 120) == user.color_at(250, 380) == ACCENT != user.color_at(100, 100)


def test_pasted_cells_wait_for_their_columns(visit):
    user = visit()
    user.page.evaluate("text => navigator.clipboard.writeText(text)", "7\t10\t20\n9\t30\t40\n")
    user.page.keyboard.press("Control+V")
    assert "which columns" in user.alert
    user.choose("Column for x", "2")
    user.choose("Column for y", "3")
    user.press("Use these columns")
    user.unfold("Export")
    assert user.download("Text").split() == [b"10", b"20", b"30", b"40"]
