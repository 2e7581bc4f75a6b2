"""Small maps for tests, as GeoJSON."""

import json

# A hub with five regions around it: an odd wheel, which needs four colors.
WHEEL = {
    "Hub": (1, 1, 3, 2),
    "North-west": (0, 2, 2, 3),
    "North-east": (2, 2, 4, 3),
    "East": (3, 1, 4, 2),
    "South": (0, 0, 4, 1),
    "West <b>": (0, 1, 1, 2),
}


def geojson(boxes, scale=1000):
    features = []
    for name, box in boxes.items():
        x0, y0, x1, y1 = (scale * bound for bound in box)
        ring = [[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]]
        geometry = {"type": "Polygon", "coordinates": [ring]}
        features.append({"type": "Feature", "properties": {"name": name}, "geometry": geometry})
    return json.dumps({"type": "FeatureCollection", "features": features})
