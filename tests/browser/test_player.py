import pytest
from playwright.sync_api import expect

from user import difference, fills_in

TABS = ["Empty square", "Map", "Polyominoes", "Tiling"]


@pytest.mark.parametrize("tab", TABS)
def test_step_rewind_and_reopen_paused(visit, tab):
    user = visit()
    user.tab(tab)
    solved, answer = user.pixels(), user.status
    sentences = []
    for _ in range(6):
        user.press("Step")
        sentences.append(user.status)
    sixth = user.pixels()
    assert difference(sixth, solved) > 0
    assert user.page.locator(".pseudocode [aria-current]").count() == 1
    user.press("Back")
    assert user.status == sentences[4]
    user.page.keyboard.press(".")
    assert user.status == sentences[5]
    assert user.button("Undo").is_disabled()

    friend = visit(user.link())
    assert (friend.status, friend.scene()["player"]["step"]) == (sentences[5], 6)
    assert difference(friend.pixels(), sixth) < 0.002
    friend.press("Stop watching")
    assert friend.status == answer
    assert difference(friend.pixels(), solved) < 0.002


def test_flat_out_ends_in_the_answer_and_can_be_scrubbed(visit):
    user = visit()
    user.tab("Polyominoes")
    user.button("Play").click()
    user.press("Pause")
    user.choose("Speed", "Infinity")
    user.button("Play").click()
    user.page.get_by_role("status").get_by_text("12 free pentominoes").wait_for()
    user.field("Position in the search").press("Home")
    user.wait()
    assert user.scene()["player"]["step"] == 0
    user.page.keyboard.press("b")
    assert "copy of number" in user.status


def test_methods_race_on_the_map_in_view(visit):
    user = visit()
    user.tab("Map")
    user.unfold("Compare methods")
    runners = user.page.locator(".race li")
    runners.and_(user.page.locator("[data-state=solved]")).first.wait_for()
    assert runners.count() == 5


def test_an_exercise_is_handed_out_and_colored_by_hand(visit):
    teacher = visit()
    teacher.tab("Map")
    teacher.open("three.txt", "100 100\n400 120\n250 380\n")
    teacher.field("Pin").check()
    teacher.click(60, 60)
    teacher.press("Color by hand")
    student = visit(teacher.link())
    assert fills_in(student.pixels()) == [0]
    plain = student.pixels()
    student.click(440, 60)
    assert student.status == "2 of 3 tiles colored, with 1 clash."
    pinned_tile = slice(40, 120), slice(*(int(student.on_stage(x, 0)[0]) for x in (10, 90)))
    assert difference(student.pixels()[pinned_tile], plain[pinned_tile]) > 0.05  # now hatched
    student.press("Finish it for me")
    assert student.status.startswith("Done! 3 tiles in 3 colors")


def test_space_plays_after_a_click_on_step_and_the_method_comes_into_view(visit):
    user = visit()
    user.tab("Map")
    user.unfold("Method, balance and look")
    user.unfold("Check my answer")
    user.press("Step")
    expect(user.field("Watching")).to_be_in_viewport()
    user.page.keyboard.press("Space")
    user.button("Pause").wait_for()
    user.field("Position in the search").focus()
    user.page.keyboard.press("Space")
    user.button("Play").wait_for()


def test_an_exercise_outlasts_a_slip(visit):
    user = visit()
    user.tab("Map")
    user.open("three.txt", "100 100\n400 120\n250 380\n")
    user.field("Pin").check()
    user.press("Color by hand")
    user.field("Navy").check()
    user.click(60, 60)
    user.field("Orange").check()
    user.page.keyboard.press("h")
    assert user.status.startswith("2 of 3 tiles colored")
    sites = user.scene()["sites"]
    user.drag((100, 100), (110, 110))
    assert user.status.startswith("2 of 3 tiles colored")
    assert user.scene()["sites"] == sites
    user.unfold("Export")
    assert user.download("SVG").count(b"<tspan") == 3
