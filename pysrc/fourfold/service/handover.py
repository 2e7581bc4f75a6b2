"""Passing what one tab shows to another."""

from dataclasses import replace

from fourfold.polyominoes.tiling.presets import named_pieces
from fourfold.scene import Scene
from fourfold.scene.map import MapScene
from fourfold.scene.polyominoes import PolyominoScene
from fourfold.scene.sites import Sites
from fourfold.scene.square import SquareScene
from fourfold.scene.tiling import TilingScene
from fourfold.search import InputError, Search
from fourfold.service.map.workspace import MapWorkspace
from fourfold.service.polyominoes import chosen_shapes
from fourfold.squares.question import ask


def hand_over(scene: Scene, onto: Scene) -> Search[Scene]:
    """Points become a map's sites, and sites become points. Shapes become a puzzle's pieces."""
    if isinstance(scene, PolyominoScene) and isinstance(onto, TilingScene):
        pieces = named_pieces((yield from chosen_shapes(scene)), scene.kind)
        if len(pieces) == 1:
            pieces = [replace(pieces[0], least=0, most=None)]
        return TilingScene(replace(onto.puzzle, pieces=tuple(pieces), moves=scene.kind))
    if isinstance(scene, SquareScene):
        maps = MapWorkspace()
        yield from maps.use_sites(scene.question.points, scene.question.window, scene.y_up)
        return maps.scene()
    if isinstance(scene, MapScene) and isinstance(scene.source, Sites):
        source = scene.source
        return SquareScene(ask(source.sites, window=source.window), y_up=source.y_up)
    raise InputError("this scene has nothing to pass to another tab")
