import json

from fourfold import same_shape
from fourfold.core import limits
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
    assert f"from 1 to {limits.COUNTED_DEGREE['square']['free']}" in user.alert
    assert user.status == "There are 12 free pentominoes."
    assert user.field("Cells n").input_value() == "5"


def polyomino_tab(visit, **options):
    user = visit(**options)
    user.tab("Polyominoes")
    return user


def sketch_cell(user, row, column):
    return user.button(f"Row {row}, column {column}")


def test_a_filtered_list_is_exported(visit):
    user = polyomino_tab(visit)
    user.unfold("Filter")
    user.field("With").check()
    assert user.status == "There are no free pentominoes with a hole."
    assert fills_in(user.pixels()) == []
    user.type("Cells n", 8)
    user.choose("Symmetry", "full")
    user.type("Fits a width of", 3)
    assert user.status.startswith("There is 1 free octomino with a hole and all the symmetry")
    user.unfold("Export")
    assert user.download("Text pictures") == b"###\n#.#\n###\n\n"
    user.press("Clear the filter")
    assert json.loads(user.download("JSON"))["count"] == "369"


def test_a_shape_is_drawn_by_pointer_and_keys_and_found(visit):
    user = polyomino_tab(visit)
    user.unfold("Find a shape")
    sketch_cell(user, 2, 2).drag_to(sketch_cell(user, 2, 4))
    sketch_cell(user, 4, 3).click()
    user.press("Find")
    assert "in 2 pieces" in user.alert
    sketch_cell(user, 4, 3).focus()
    for key in ("Space", "ArrowUp", "Enter"):
        user.page.keyboard.press(key)
    user.press("Find")
    assert user.status == "There are 5 free tetrominoes."
    assert user.page.get_by_role("heading", name="Shape T").is_visible()


def test_a_finger_draws(visit):
    user = polyomino_tab(visit, has_touch=True, viewport={"width": 390, "height": 800})
    user.unfold("Find a shape")
    sketch_cell(user, 1, 1).tap()
    sketch_cell(user, 1, 2).tap()
    user.press("Find")
    assert user.status == "There is 1 free domino."


def test_picks_are_kept_in_the_link(visit):
    user = polyomino_tab(visit)
    user.page.locator("#stage").focus()
    for key in ("ArrowRight", "p", "]"):
        user.page.keyboard.press(key)
        user.wait()
    user.page.keyboard.down("Shift")
    user.click(250, 250)
    user.page.keyboard.up("Shift")
    friend = visit(user.link())
    assert [len(shape) for shape in friend.scene()["picked"]] == [5, 6]
    friend.press("Put back shape 1")
    assert [len(shape) for shape in friend.scene()["picked"]] == [6]


def test_a_degree_past_the_lists_is_counted(visit):
    user = polyomino_tab(visit)
    user.type("Cells n", 16)
    assert user.status == "There are 13,079,255 free polyominoes of 16 cells."
    assert fills_in(user.pixels()) == []
    user.press("Undo")
    assert fills_in(user.pixels()) == [0, 1, 2, 3]


def test_the_list_is_sent_to_tiling(visit):
    user = polyomino_tab(visit)
    user.type("Cells n", 4)
    user.press("Send to Tiling")
    assert user.page.get_by_role("tab", selected=True).inner_text() == "Tiling"
    assert sorted(piece["name"] for piece in user.scene()["pieces"]) == list("ILOST")


def test_hexagons_from_a_sketch_to_a_puzzle(visit):
    user = polyomino_tab(visit)
    user.choose("Grid", "hex")
    assert user.status == "There are 22 free pentahexes."
    user.unfold("Find a shape by drawing it")
    sketch_cell(user, 2, 2).drag_to(sketch_cell(user, 2, 4))
    sketch_cell(user, 3, 3).click()
    user.press("Find")
    assert user.status == "There are 7 free tetrahexes."
    assert user.page.get_by_role("heading", name="Shape Pistol").is_visible()
    assert fills_in(user.pixels()) == [0, 1, 2, 3]
    user.press("Turn")
    user.press("Pick")
    friend = visit(user.link())
    assert difference(friend.pixels(), user.pixels()) == 0
    user.press("Send to Tiling")
    assert user.scene()["grid"] == "hex"


def test_a_polycube_is_drawn_in_layers_and_seen_from_any_side(visit):
    user = polyomino_tab(visit)
    user.choose("Grid", "cube")
    user.unfold("Find a shape by drawing it")
    for layer, row, column in [(1, 1, 1), (1, 1, 2), (1, 2, 1), (2, 1, 1)]:
        user.button(f"Layer {layer}, row {row}, column {column}").click()
    user.press("Find")
    assert user.status == "There are 7 free tetracubes."
    assert user.page.get_by_role("heading", name="Shape Tripod").is_visible()
    drawn = user.scene()["selected"]
    user.press("Tip over")
    assert user.scene()["selected"] != drawn
    assert same_shape(user.scene()["selected"], drawn, "one-sided", grid="cube")
    solid = user.page.get_by_role("img", name="The selected shape")
    before = solid.screenshot()
    solid.drag_to(solid, target_position={"x": 5, "y": 40})
    assert solid.screenshot() != before
