"""The scene that each tab opens on. The build solves them, to be shown while Python loads."""

import json
from base64 import b64encode
from datetime import date

from fourfold.polyominoes.tiling.presets import PRESETS
from fourfold.scene import Scene, document_of
from fourfold.scene.polyominoes import PolyominoScene
from fourfold.scene.square import SquareScene
from fourfold.scene.tiling import TilingScene
from fourfold.search import finish
from fourfold.service.map.workspace import MapWorkspace
from fourfold.service.operations import Operations
from fourfold.service.tiling.findings import Findings
from fourfold.service.wire import pack
from fourfold.squares.generate import random_points
from fourfold.squares.question import ask


def example_scenes() -> list[Scene]:
    """One scene for each tab."""
    maps = MapWorkspace()
    finish(maps.on_generate(points="400", tiles="40", seed="2"))
    squares = SquareScene(ask(random_points(3000, 1, 500, seed=97), k=20))
    puzzle = PRESETS["pentominoes-6x10"](date.min)
    tiling = finish(Findings(puzzle).page(1)) or ()
    return [squares, maps.scene(), PolyominoScene(5), TilingScene(puzzle, tiling)]


def examples_json() -> str:
    """Each tab's scene, picture and answer: a packed message, with its buffers in base64."""
    operations, examples = Operations(), {}
    for scene in example_scenes():
        document = document_of(scene)
        update = finish(operations.load(document))["update"]
        answer = finish(operations.answer(scene.type))
        examples[scene.type] = {"scene": document, "update": update, "answer": answer}
    text, buffers = pack(examples)
    return json.dumps({"text": text, "buffers": [b64encode(data).decode() for data in buffers]})
