"""The scene that each tab opens on. The build solves them, to be shown while Python loads."""

import json
from base64 import b64encode

from fourfold.core import finish
from fourfold.core.scene import document_of
from fourfold.core.wire import pack
from fourfold.problems import PROBLEMS
from fourfold.service.operations import Operations


def examples_json() -> str:
    """Each tab's scene, picture and answer: a packed message, with its buffers in base64."""
    operations, examples = Operations(), {}
    for scene in (problem.example() for problem in PROBLEMS.values()):
        document = document_of(scene)
        update = finish(operations.load(document))["update"]
        answer = finish(operations.answer(scene.type))
        examples[scene.type] = {"scene": document, "update": update, "answer": answer}
    text, buffers = pack(examples)
    return json.dumps({"text": text, "buffers": [b64encode(data).decode() for data in buffers]})
