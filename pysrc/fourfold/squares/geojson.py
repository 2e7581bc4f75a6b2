"""An answer as GeoJSON, in the system that the points came in."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from fourfold.formats.jsontext import compact_json
from fourfold.formats.maps.crs import crs_members
from fourfold.formats.maps.geometries import polygon_geometry
from fourfold.formats.maps.layer import feature, feature_collection
from fourfold.squares.clearing.picture import ring_of
from fourfold.squares.clearing.shapes import Shape, facts_of
from fourfold.squares.scene import SquareScene


def answer_geojson(scene: SquareScene, found: Shape | None) -> Iterator[str]:
    """One polygon with the answer's numbers as its properties, or no feature if there is none."""
    question, features = scene.question, []
    if found:
        ring = ring_of(found) - 0.5 * question.pixels
        passes = question.degrees and (np.abs(ring[:, 0]).max() > 180 or np.ptp(ring[:, 0]) > 180)
        facts = {
            name: float(value) if isinstance(value, Fraction) else value
            for name, value in facts_of(found).items()
        }
        facts |= {"units": found.unit} if found.unit else {}
        features.append(feature(polygon_geometry([ring], geographic=bool(passes)), facts))
    yield from compact_json(feature_collection(features, crs_members(scene.crs, question.degrees)))
    yield "\n"
