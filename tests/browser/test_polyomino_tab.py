import json

from fourfold import same_shape
from user import difference, fills_in


def test_from_the_gallery_to_a_link(visit):
    user = visit()
    user.tab("Polyominoes")
    assert user.status == "There are 12 free pentominoes."
    user.type("Cells n", 6)
    assert user.status == "There are 35 free hexominoes."
    gallery = user.pixels()
    assert fills_in(gallery) == [0, 1, 2, 3]

    user.click(250, 250)
    listed = user.scene()["selected"]
    user.press("Turn")
    user.press("Flip")
    user.press("Copy coordinates")
    copied = json.loads(user.page.evaluate("navigator.clipboard.readText()"))
    assert copied == user.scene()["selected"] != listed
    assert same_shape(copied, listed)
    assert difference(user.pixels(), gallery) > 0

    friend = visit(user.link())
    assert difference(friend.pixels(), user.pixels()) == 0


def test_a_degree_past_the_limit_is_refused(visit):
    user = visit()
    user.tab("Polyominoes")
    user.type("Cells n", 40)
    assert "from 1 to 15" in user.alert
    assert user.status == "There are 12 free pentominoes."
    assert user.field("Cells n").input_value() == "5"
