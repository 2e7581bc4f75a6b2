"""A map of sites as a file of regions, which can have labels, owners and a title."""

from fourfold.formats.maps.crs import PLANE, crs_member
from fourfold.formats.maps.verbatim import spell
from fourfold.maps.sites.sited import VoronoiMap
from fourfold.maps.sources import MapFile


def frozen(loaded: VoronoiMap) -> tuple[MapFile, list[str]]:
    """The tiles with their sites' properties, and any notes."""
    collection, is_flat = loaded.layer.collection(), not loaded.tiles.degrees
    members = {"crs": crs_member(PLANE)} if is_flat else {}  # or small ones would pass for degrees
    text = spell({**members, **collection, "features": list(collection["features"])})
    notes = ["The tiles are regions now, and Undo brings the sites back."]
    if is_flat and not loaded.y_up:
        notes.append("As in any map file, y grows upward.")
    return MapFile("tiles.geojson", text), notes
