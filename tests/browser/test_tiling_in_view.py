"""An export and Undo both go by what the user sees."""

from test_tiling_tab import on_tiling


def test_an_export_shows_the_step_in_view(visit):
    user = on_tiling(visit)
    user.press("Step")
    user.unfold("Export")
    picture = user.download("SVG").decode()
    assert user.status.startswith("Put X down")
    assert "<title>Put X down" in picture
    assert picture.count(", in the tray") == 11


def test_undo_does_not_start_a_cancelled_count_again(visit):
    user = on_tiling(visit)
    user.choose("Start from a puzzle", "hexominoes")
    user.button("Count").click()
    user.press("Cancel")
    user.press("Undo")
    assert user.status == "The pieces tile the board."
    assert not user.scene()["counting"]
