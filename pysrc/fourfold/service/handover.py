"""Passing what one tab shows to another."""

from fourfold.scene import Scene
from fourfold.scene.map import MapScene
from fourfold.scene.sources import Sites
from fourfold.scene.square import SquareScene
from fourfold.search import InputError, Search
from fourfold.service.map.workspace import MapWorkspace
from fourfold.squares.question import ask


def hand_over(scene: Scene) -> Search[Scene]:
    """Points become a map's sites, and sites become points."""
    if isinstance(scene, SquareScene):
        maps = MapWorkspace()
        yield from maps.use_sites(scene.question.points, scene.question.window)
        return maps.scene()
    if isinstance(scene, MapScene) and isinstance(scene.source, Sites):
        return SquareScene(ask(scene.source.sites, window=scene.source.window))
    raise InputError("this scene has nothing to pass to another tab")
