"""The scene that each tab opens on. The build solves them, to be shown while Python loads."""

import json
from base64 import b64encode

from fourfold.core import finish
from fourfold.core.scene import document_of
from fourfold.core.wire import pack
from fourfold.problems import PROBLEMS
from fourfold.service.jobs import Jobs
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


def rehearse(tab: str) -> None:
    """Do what a visit to a tab does up to its first answer, so that the build sees what it runs."""
    operations = Jobs().operations
    document = document_of(PROBLEMS[tab].example())
    link = finish(operations.link(document))["fragment"]
    finish(operations.load(operations.follow(f"#{link}")["scene"], whole=True))
    while finish(operations.answer(tab)).get("provisional"):
        pass
