"""Passing what one tab shows to another."""

from dataclasses import replace

from fourfold.formats.points import PointsFile
from fourfold.maps.coloring import search_coloring
from fourfold.polyominoes.tiling.presets import named_pieces
from fourfold.scene import Scene
from fourfold.scene.map import MapScene
from fourfold.scene.polyominoes import PolyominoScene
from fourfold.scene.sited import build_sites
from fourfold.scene.sites import Sites
from fourfold.scene.square import SquareScene
from fourfold.scene.tiling import TilingScene
from fourfold.search import InputError, Search, answer_in
from fourfold.service.polyominoes import chosen_shapes
from fourfold.squares.ground import ask_anywhere


def hand_over(scene: Scene, onto: Scene) -> Search[Scene]:
    """Points become a map's sites, and sites become points. Shapes become a puzzle's pieces."""
    if isinstance(scene, PolyominoScene) and isinstance(onto, TilingScene):
        pieces = named_pieces((yield from chosen_shapes(scene)), scene.kind)
        if len(pieces) == 1:
            pieces = [replace(pieces[0], least=0, most=None)]
        return TilingScene(replace(onto.puzzle, pieces=tuple(pieces), moves=scene.kind))
    if isinstance(scene, SquareScene):
        question = scene.question
        file = PointsFile(question.given_points, degrees=question.degrees)
        built, _ = yield from build_sites(file, question.given_window)
        source = replace(built.source, y_up=scene.y_up or question.degrees)
        coloring = answer_in((yield from search_coloring(built.graph)))
        return MapScene(source, list(coloring.colors) if coloring else None)
    if isinstance(scene, MapScene) and isinstance(scene.source, Sites):
        source = scene.source
        return SquareScene(
            ask_anywhere(source.degrees, source.sites, window=source.window), y_up=source.y_up
        )
    raise InputError("this scene has nothing to pass to another tab")
