"""From a file to a finished map, and on to the next of a series."""

import json
from xml.etree import ElementTree

from test_owners import FIVE, strip
from user import difference


def with_strip(visit, owners):
    user = visit()
    user.tab("Map")
    assert not user.page.get_by_text("Owners and earlier colors").count()
    user.open("strip.geojson", strip(owners))
    user.unfold("Owners and earlier colors")
    return user


def test_a_map_is_grouped_labeled_titled_exported_and_shared(visit):
    user = with_strip(visit, FIVE)
    user.choose("One color for each", "Ruler")
    assert "The owners that force this are Austria, Britain" in user.status
    user.unfold("Labels, title and legend")
    plain = user.pixels()
    user.choose("Label with", "code")
    user.type("Title", "Five empires")
    user.field("Legend").click()
    user.wait()
    user.field("Replace yellow").fill("#123456")
    assert (user.pixels() == (0x12, 0x34, 0x56)).all(axis=2).sum() > 1000
    assert difference(plain, user.pixels()) > 0.01

    user.unfold("Export")
    svg = ElementTree.fromstring(user.download("SVG"))
    texts = {"".join(text.itertext()) for text in svg.findall("{*}text")}
    owners = {"Austria", "Britain", "China", "Denmark", "Egypt"}
    assert texts == {"Five empires", *owners, *(f"Q{k}" for k in range(len(FIVE)))}
    assert difference(visit(user.link()).pixels(), user.pixels()) == 0


def test_owners_are_played_and_earlier_colors_are_kept(visit):
    user = with_strip(visit, "abca")
    user.choose("One color for each", "Ruler")
    earlier = "name,color\nPlot 3,1\nPlot 2,3\nPlot 1,2\nPlot 0,2\n"
    with user.page.expect_file_chooser() as chooser:
        user.button("Keep the colors in a file…").click()
    chooser.value.set_files(
        {"name": "1900.csv", "mimeType": "text/csv", "buffer": earlier.encode()}
    )
    user.page.get_by_text("Changed 1 of 4 earlier colors, the fewest possible: Plot 0").wait_for()
    assert json.loads(user.download("Save"))["colors"] == [1, 2, 3, 1]
    user.press("Step")
    user.press("Step")
    assert "Austria" in user.status
