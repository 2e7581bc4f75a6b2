"""Sites in longitude and latitude on the Map tab: drawn, reshaped, saved and exported."""

import json

import numpy as np
import pytest

from fourfold.geometry.rectangle import as_window
from fourfold.maps.sites.ground import Chart
from user import FILLS

DOCKS = """name,lon,lat
Southwest,-0.2,51.45
Northeast,-0.05,51.55
Soho,-0.135,51.513
Vauxhall,-0.12,51.48
Holland Park,-0.18,51.52
"""


def spot(longitude, latitude):
    chart = Chart(as_window((-0.2, 51.45, -0.05, 51.55)))
    return chart.spots(np.array([[longitude, latitude]]))[0].tolist()


def test_docks_are_reshaped_on_the_ground_and_keep_their_names(visit):
    user = visit()
    user.tab("Map")
    user.open("docks.csv", DOCKS)
    (left, bottom), (right, _), (_, top) = spot(-0.2, 51.45), spot(-0.05, 51.45), spot(-0.2, 51.55)
    user.window = left, top, right, bottom
    scene = user.scene()
    assert (scene["fourfold"], scene["degrees"]) == (2, True)
    for tile, place in enumerate([(-0.19, 51.455), (-0.06, 51.545), (-0.13, 51.52)]):
        assert user.color_at(*spot(*place)) == FILLS[scene["colors"][tile]]

    user.drag(spot(-0.135, 51.513), spot(-0.1, 51.52))
    assert user.scene()["sites"][2] == pytest.approx([-0.1, 51.52], abs=0.0005)
    user.page.locator("#stage").press("Shift+ArrowUp")
    user.wait()
    assert user.scene()["sites"][2][1] > 51.5205
    user.page.keyboard.down("Shift")
    user.click(*spot(-0.07, 51.46))
    user.page.keyboard.up("Shift")
    user.click(*spot(-0.12, 51.48), button="right")
    user.unfold("Sites:")
    user.press("Relax sites")

    user.open("saved.fourfold", user.download("Save"))
    user.unfold("Export")
    cells = json.loads(user.download("GeoJSON"))["features"]
    assert {f["properties"].get("name"): f["properties"]["rows"] for f in cells} == {
        "Southwest": [0],
        "Northeast": [1],
        "Soho": [2],
        "Holland Park": [4],
        None: [],
    }
