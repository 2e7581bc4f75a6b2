"""An outline under the sites of the Map tab: opened, dragged in, linked, exported and removed."""

import json

from user import FILLS

WELLS = "name,x,y\nWest,100,100\nEast,500,100\nNorth,300,350\nFar,9000,200\n"
RINGS = [
    [[0, 0], [600, 0], [600, 400], [0, 400], [0, 0]],
    [[150, 50], [250, 50], [250, 150], [150, 150], [150, 50]],
]
PARK = {
    "type": "Feature",
    "crs": {"type": "name", "properties": {"name": "EPSG:32632"}},
    "properties": {},
    "geometry": {"type": "Polygon", "coordinates": RINGS},
}


def test_cells_follow_a_drag_inside_an_outline(visit):
    user = visit()
    user.tab("Map")
    user.open("wells.csv", WELLS)
    with user.page.expect_file_chooser() as chooser:
        user.page.get_by_role("button", name="Add an outline…").click()
    park = {"name": "park.geojson", "mimeType": "text/plain", "buffer": json.dumps(PARK).encode()}
    chooser.value.set_files(park)
    user.page.get_by_role("button", name="Remove the outline").wait_for()
    user.wait()
    user.window = 0, 0, 600, 400

    def color_at(x, y):
        return user.color_at(x, 400 - y, hover=True)  # north is up

    assert user.status.startswith("3 tiles")
    west, east, _ = (FILLS[color] for color in user.scene()["colors"])
    assert (color_at(270, 30), color_at(330, 30)) == (west, east)
    assert color_at(200, 100) not in FILLS

    user.drag((500, 300), (340, 300), release=False)
    assert (color_at(270, 30), color_at(190, 30)) == (east, west)
    assert color_at(235, 100) not in FILLS
    user.page.mouse.up()
    user.wait()

    user.open("saved.fourfold", user.download("Save"))
    assert len(user.scene()["within"]) == 2
    user.unfold("Export")
    cells = json.loads(user.download("GeoJSON"))["features"]
    shown = {cell["properties"]["name"]: bool(cell["geometry"]) for cell in cells}
    assert shown == {"West": True, "East": True, "North": True, "Far": False}

    link = user.link()
    user.press("Remove the outline")
    assert user.status.startswith("4 tiles")
    user.page.goto("about:blank")
    user.page.goto(link)
    user.wait()
    assert len(user.scene()["within"]) == 2


def test_tiles_become_regions_to_be_labeled(visit):
    user = visit()
    user.tab("Map")
    user.open("wells.csv", "name,x,y\nWest,10,10\nEast,50,10\nNorth,30,35\n")
    before = user.scene()
    user.unfold("Labels, title and legend")
    user.press("Make regions of the tiles")
    assert user.status.startswith("3 regions")
    assert user.scene()["colors"] == before["colors"]
    user.field("Label with").select_option(label="name")
    user.type("Title", "Wells")
    user.unfold("Export")
    picture = user.download("SVG").decode()
    assert all(f">{words}<" in picture for words in ("Wells", "West", "East", "North"))
    for _ in range(3):
        user.press("Undo")
    assert user.scene() == before
