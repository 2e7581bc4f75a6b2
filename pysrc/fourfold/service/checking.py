"""Checking a student's answer against the scene in view.

The answer is a text, or what a scene shows: that of a link or a saved file, or with no
text at all, the one in view.
"""

import re
from typing import Any

from fourfold.core import InputError, Search
from fourfold.core.scene import Scene
from fourfold.core.verdict import Verdict, another_problem
from fourfold.core.workspace import Workspace
from fourfold.formats.jsontext import is_scene
from fourfold.formats.text import decode
from fourfold.problems import PROBLEMS, read_link, read_scene
from fourfold.service.messages import CheckReport

# A web address, or a bare fragment. In base64, zlib's data begins with "eJ".
LINK = re.compile(rf"\s*(?:<?https?://|(?:\S*#)?(?:{'|'.join(PROBLEMS)})=eJ)")


def check(workspace: Workspace[Any, Any], answer: bytes) -> Search[CheckReport]:
    """Grade an answer. One that cannot be read is reported, not refused."""
    try:
        verdict = yield from _grade(workspace, decode(answer))
    except InputError as error:
        cause = str(error)
        reasons = [f"{cause[0].upper()}{cause[1:]}."]
        return {"verdict": "unread", "sentence": "This could not be checked.", "reasons": reasons}
    return {
        "verdict": "right" if verdict.right else "wrong",
        "sentence": verdict.sentence,
        "reasons": list(verdict.reasons()),
        "fills": verdict.swatches,
        "svg": verdict.svg(),
    }


def _grade(workspace: Workspace[Any, Any], text: str) -> Search[Verdict]:
    scene = answer = workspace.scene()
    if LINK.match(text):
        answer = read_link(text)
    elif text.strip():
        answer = read_scene(text) if is_scene(text) else text
    if isinstance(answer, Scene) and answer.type != scene.type:
        raise another_problem(f"it belongs on the {PROBLEMS[answer.type].title} tab")
    return PROBLEMS[scene.type].grade(workspace, answer)
