"""The page in front of a class: the question, a small example, and large type."""

from playwright.sync_api import expect

from user import TABS

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
TYPE_SIZE = "part => parseFloat(getComputedStyle(part).fontSize)"


def test_a_small_example_is_one_click_and_one_undo_away(visit):
    user = visit()
    question = user.page.locator(".question")
    expect(question).to_have_text("Is there an empty 20 × 20 square among these 3,000 points?")
    for tab in TABS:
        user.tab(tab)
        asked, answer = question.inner_text(), user.status
        user.press("Small example")
        expect(user.field("Watching")).to_be_visible()
        assert question.inner_text() != asked
        user.press("Step")
        user.press("Undo")
        assert (user.status, question.inner_text()) == (answer, asked)


def test_a_presentation_has_large_type_and_ends_at_escape(visit):
    user = visit(**PROJECTOR)
    user.tab("Map")
    user.press("Present")
    expect(user.button("Recolor")).to_be_hidden()
    user.press("Step")
    for part in (".question", ".sentence", ".pseudocode", ".counters"):
        expect(user.page.locator(part)).to_be_in_viewport(ratio=1)
        assert user.page.locator(part).evaluate(TYPE_SIZE) > 22
    user.page.keyboard.press("Escape")
    expect(user.button("Recolor")).to_be_visible()
    user.page.keyboard.press("v")
    user.press("Stop presenting")
    expect(user.button("Present")).to_be_visible()


def test_controls_that_do_not_apply_are_hidden(visit):
    user = visit()
    user.tab("Map")
    user.choose("Map to color", "us-states")
    expect(user.page.get_by_text("Sites:")).to_have_count(0)
    user.press("New map")
    user.unfold("Sites:")
    expect(user.field("Seed")).to_be_visible()
    user.tab("Tiling")
    expect(user.button("Flip")).to_have_count(0)
    user.press("Try it yourself")
    expect(user.button("Flip")).to_be_visible()
