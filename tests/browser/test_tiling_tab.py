from user import PAPER, difference


def on_tiling(visit):
    user = visit()
    user.tab("Tiling")
    return user


def find_board(user, columns):
    """Point the user's window at the board, which is the only paper on the stage."""
    paper = (user.pixels() == PAPER).all(axis=2)
    xs, ys = paper.any(axis=0).nonzero()[0], paper.any(axis=1).nonzero()[0]
    side = (xs[-1] - xs[0]) / columns
    user.on_stage = lambda x, y: (xs[0] + side * x, ys[0] + side * y)


def test_from_a_painted_board_to_a_link(visit):
    user = on_tiling(visit)
    assert user.status == "The pieces tile the board."
    user.press("Count")
    assert user.status == "There are 9,356 tilings, or 2,339 up to symmetry."

    user.unfold("Pieces and rules")
    user.choose("Use a set", "dominoes")
    user.press("Try it yourself")
    user.field("Paint the board").check()
    user.type("Rows", 3)
    user.type("Columns", 3)
    find_board(user, 3)
    assert "cannot be finished" in user.status
    user.drag((3.5, 0.5), (3.5, 2.5))
    assert user.scene()["board"] == ["####"] * 3

    user.field("Move pieces").check()
    find_board(user, 4)
    user.drag((1.8, 4.1), (0.7, 0.5), release=False)
    user.page.keyboard.press("r")
    user.page.mouse.move(*user.on_page(0.7, 1.3))
    user.page.mouse.up()
    assert user.status == "1 piece placed. It can still be finished."
    (placed,) = user.scene()["placed"]
    (x, top), (same_x, _) = placed["cells"]
    assert x == same_x
    assert user.color_at(x + 0.3, top + 0.3) != PAPER
    user.press("Hint")
    assert user.status.startswith("2 pieces placed")

    friend = visit(user.link())
    assert friend.scene() == user.scene()
    board = slice(int(user.on_stage(0, 3)[1]))  # how pieces lie in the tray is no part of a scene
    assert difference(friend.pixels()[board], user.pixels()[board]) == 0
    friend.press("Finish")
    assert friend.status == "Solved!"


def test_a_hopeless_count_is_cancelled(visit):
    user = on_tiling(visit)
    user.choose("Start from a puzzle", "hexominoes")
    user.button("Count").click()
    user.press("Cancel")
    assert "The count was cancelled." in user.status
    assert len(user.scene()["placed"]) == 35


def test_impossible_is_shown_on_the_board(visit):
    user = on_tiling(visit)
    user.choose("Start from a puzzle", "mutilated-chessboard")
    assert "checkerboard" in user.status
    find_board(user, 8)
    assert (user.color_at(2.5, 2.5) == PAPER) != (user.color_at(3.5, 2.5) == PAPER)


def test_shapes_come_from_the_catalog_and_tilings_are_paged(visit):
    user = visit()
    user.tab("Polyominoes")
    user.type("Cells n", 2)
    user.page.get_by_role("button", name="to Tiling").click()
    first = user.pixels()
    assert len(user.scene()["pieces"]) == 1
    user.press("Next")
    assert user.status == "Tiling number 2."
    assert difference(user.pixels(), first) > 0
    user.unfold("Export")
    assert [len(row) for row in user.download("Text").split()] == [10] * 6


def test_the_date_field_follows_the_calendar(visit):
    user = visit()
    user.tab("Tiling")
    user.choose("Start from a puzzle", "calendar")
    user.field("Date").fill("2024-02-29")
    user.wait()
    assert visit(user.link()).field("Date").input_value().endswith("-02-29")
    user.unfold("Export")
    assert b">Feb</text>" in user.download("SVG")
