import io
import json

import shapefile

from drawn_maps import WHEEL, geojson
from user import FILLS, difference, fills_in

WITNESS = (224, 17, 95)
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    stage.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def on_map(visit):
    user = visit()
    user.tab("Map")
    return user


def test_a_dropped_map_is_pinned_proved_and_exported(visit):
    user = on_map(visit)
    user.page.evaluate(DROP, ["wheel.geojson", geojson(WHEEL)])
    assert user.status.startswith("6 regions in 4 colors")
    user.window = (0, -3, 4, 0)  # north is up
    user.field("Pin").check()
    user.field("Teal").check()
    user.click(1, -0.5)
    assert user.color_at(0.5, -0.3) == FILLS[2]
    user.click(1.5, -1.5)
    assert "Hub and South: two regions that border each other are pinned to the same" in user.status

    user.choose("Colors", "fewest")
    assert "That is the fewest possible" in user.status
    assert (user.pixels() == WITNESS).all(axis=2).sum() > 1000
    user.unfold("Export")
    features = json.loads(user.download("GeoJSON"))["features"]
    assert features[4]["properties"] == {"name": "South", "color": 2}
    assert b"West &lt;b&gt;" in user.download("SVG")
    friend = visit(user.link())
    assert difference(friend.pixels(), user.pixels()) == 0


def test_built_in_maps_load_on_demand(visit):
    user = on_map(visit)
    requested = []
    user.page.context.on("request", lambda request: requested.append(request.url.split("/")[-1]))
    user.choose("Map to color", "us-counties")
    assert user.status.startswith("3,231 regions in 4 colors")
    assert [name for name in requested if name.endswith(".json")] == ["counties-10m.json"]
    assert fills_in(user.pixels()) == [0, 1, 2, 3]
    assert user.page.get_by_text("US Census Bureau").is_visible()
    user.choose("Colors", "most 3")
    assert user.status.startswith("3 colors cannot color this map")
    user.choose("Map to color", "world-countries")
    assert visit(user.link()).status.startswith("241 regions in 4 colors")


def test_a_shapefile_opens_with_its_sidecars(visit):
    parts = {ending: io.BytesIO() for ending in ("shp", "shx", "dbf")}
    with shapefile.Writer(**parts) as writer:
        writer.field("NAME", "C")
        for name, (x0, y0, x1, y1) in WHEEL.items():
            writer.poly([[(x0, y0), (x0, y1), (x1, y1), (x1, y0), (x0, y0)]])
            writer.record(name)
    user = on_map(visit)
    user.page.locator("input[type=file]").set_input_files(
        [
            {"name": f"a.{e}", "mimeType": "text/plain", "buffer": f.getvalue()}
            for e, f in parts.items()
        ]
    )
    assert user.status.startswith("6 regions in 4 colors")
    user.unfold("Export")
    assert b"North-west" in user.download("CSV")


def test_a_graph_is_drawn_as_nodes_and_a_bad_file_changes_nothing(visit):
    user = on_map(visit)
    user.open("triangle.col", "p edge 3 3\ne 1 2\ne 2 3\ne 3 1\n")
    assert user.status.startswith("3 nodes in 3 colors")
    before = user.pixels()
    assert len(fills_in(before)) == 3
    user.open("bad.col", "p edge 3 1\ne 1 9\n")
    assert "bad.col: line 2" in user.alert
    assert difference(user.pixels(), before) == 0


def test_a_drag_among_10000_tiles_changes_only_its_surroundings(visit):
    user = on_map(visit)
    user.window = (0, 0, 10000, 10000)
    user.unfold("Sites:")
    user.field("Points").fill("10000")
    user.field("Tiles").fill("")
    user.press("New map")
    before, sites = user.pixels(), user.scene()["sites"]
    x, y = min(sites, key=lambda site: abs(site[0] - 5000) + abs(site[1] - 5000))
    user.drag((x, y), (x + 300, y))
    assert user.status.startswith("10,000 tiles in 4 colors")
    assert 0 < difference(user.pixels(), before) < 0.01
    assert sum(a != b for a, b in zip(sites, user.scene()["sites"])) == 1


def test_points_pass_between_the_tabs(visit):
    user = on_map(visit)
    user.open("sites.txt", "100 100\n400 120\n250 380\n")
    assert user.status.startswith("3 tiles in 3 colors")
    user.unfold("Method, balance and look")
    plain = user.pixels()
    user.field("Show the neighbor graph").check()
    assert difference(user.pixels(), plain) > 0
    user.unfold("Sites:")
    user.press("Relax sites")
    sites = user.scene()["sites"]
    user.unfold("Export")
    user.press("Send sites to Empty square")
    assert user.scene()["points"] == sites != [[100, 100], [400, 120], [250, 380]]
    user.click(20, 20)
    user.unfold("Export")
    user.press("Use as the map's sites")
    assert user.status.startswith("4 tiles")
