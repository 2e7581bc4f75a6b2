import json
import re

import pytest

from user import PAPER, difference

PLOT = [[0, 0], [400, 0], [400, 200], [200, 200], [200, 300], [0, 300], [0, 0]]
FIJI = [[178, -18], [-179, -18], [-179, -16], [178, -16], [178, -18]]


def geojson(ring):
    geometry = {"type": "Polygon", "coordinates": [ring]}
    return json.dumps({"type": "Feature", "properties": {"owner": "Ada"}, "geometry": geometry})


def radius(user):
    return float(re.search(r"has radius ([\d.]+)", user.status)[1])


@pytest.mark.chromium_only
def test_a_circle_in_an_outline_follows_a_drag(visit):
    user = visit()
    user.open("trees.csv", "x,y\n20,20\n300,100\n")
    with user.page.expect_file_chooser() as chooser:
        user.button("Add an outline…").click()
    file = {"name": "plot.geojson", "mimeType": "text/plain", "buffer": geojson(PLOT).encode()}
    chooser.value.set_files(file)
    user.button("Remove the outline").wait_for()
    user.window = (0, 0, 400, 300)  # y grows upward
    assert user.status.startswith("The largest empty square is 200 × 200, at")
    assert user.color_at(350, 280) == PAPER != user.color_at(350, 30)

    user.choose("Find", "largest circle")
    assert radius(user) == pytest.approx(117.157, abs=0.001)
    user.drag((300, 200), (120, 180), release=False)
    assert 90 < radius(user) <= 100
    red, _, blue = user.color_at(300, 200, hover=True)
    assert red > blue + 25
    user.page.mouse.up()

    friend = visit(user.link())
    assert friend.scene() == user.scene()
    assert "Ada" not in json.dumps(friend.scene())
    assert user.status.startswith(friend.status)
    user.unfold("Export")
    assert json.loads(user.download("GeoJSON"))["features"][0]["properties"]["radius"] == radius(
        user
    )
    user.button("Step").click()
    user.page.get_by_role("alert").get_by_text("not for a circle").wait_for()

    before = user.pixels()
    user.press("Remove the outline")
    assert radius(user) > 120
    user.press("Undo")
    assert difference(user.pixels(), before) < 0.001


@pytest.mark.chromium_only
def test_an_outline_on_the_ground_takes_the_place_of_the_example(visit):
    user = visit()
    user.open("fiji.geojson", geojson(FIJI))
    assert user.scene()["points"] == []
    assert radius(user) == pytest.approx(110_670, rel=0.001)
    user.unfold("Points:")
    user.press("New points")
    assert radius(user) < 20_000
    user.choose("Find", "largest square")
    assert re.match(r"The largest empty square is [\d.]+ × [\d.]+ m", user.status)
