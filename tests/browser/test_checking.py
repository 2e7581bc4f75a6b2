"""Check my answer, on each tab."""


def verdict(user):
    """The dialog's words, and whether its picture loaded. It is then closed."""
    dialog = user.page.get_by_role("dialog")
    words = dialog.inner_text()
    drawn = dialog.evaluate("d => d.querySelector('img')?.decode().then(() => true) ?? false")
    dialog.get_by_role("button", name="Close").click()
    user.page.locator("dialog.verdict").wait_for(state="detached")
    return words, drawn


def check(user, text):
    user.field("Your answer").fill(text)
    user.press("Check")
    return verdict(user)


def test_each_tab_checks_against_its_scene(visit):
    user = visit()
    for tab, text, expected in (
        ("Empty square", "-5 -5", "crosses the window's edge x = 0"),
        ("Map", "red, red, blue", "have no color"),
        ("Polyominoes", "[[0, 0], [1, 1]]", "Shape 1 is disconnected"),
        ("Tiling", '[{"piece": "<b>Q</b>", "cells": [[0, 0]]}]', "<b>Q</b> at (0, 0) is not a"),
    ):
        user.tab(tab)
        user.unfold("Check my answer")
        assert user.field("Your answer").input_value() == ""
        words, drawn = check(user, text)
        assert words.startswith("Wrong")
        assert expected in words
        assert drawn


def test_a_paste_is_an_answer_and_not_new_points(visit):
    user = visit()
    user.tab("Empty square")
    before = user.scene()
    user.unfold("Check my answer")
    user.page.evaluate("text => navigator.clipboard.writeText(text)", "1 2\n3 4\n5 6\n7 8")
    user.field("Your answer").press("ControlOrMeta+V")
    user.field("Your answer").press("ControlOrMeta+Enter")
    words, drawn = verdict(user)
    assert "Line 4: expected" in words
    assert "Wrong" not in words
    assert not drawn
    assert user.scene() == before


def test_a_file_is_checked_and_not_opened(visit):
    user = visit()
    user.tab("Map")
    colors = "\r\n".join(map(str, user.scene()["colors"])).encode("utf-16")
    user.unfold("Check my answer")
    with user.page.expect_file_chooser() as chooser:
        user.button("Check a file…").click()
    chooser.value.set_files({"name": "colors.txt", "mimeType": "text/plain", "buffer": colors})
    assert verdict(user)[0].startswith("Right")
    assert user.page.locator("input[type=file]").count() <= 1
