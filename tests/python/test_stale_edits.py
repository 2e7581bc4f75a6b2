"""The page may send an edit that was aimed at a scene which has since changed."""

import pytest

from fourfold.core import InputError, finish
from fourfold.core.scene import document_of
from fourfold.problems import PROBLEMS
from fourfold.service.operations import Operations


@pytest.fixture(scope="module")
def examples():
    return {
        scene.type: document_of(scene) for scene in (one.example() for one in PROBLEMS.values())
    }


@pytest.mark.parametrize(
    ("tab", "edit"),
    [
        ("square", {"type": "move", "index": 3000, "x": 1, "y": 1}),
        ("square", {"type": "delete", "index": 3000}),
        ("map", {"type": "put", "region": 40, "color": 0}),
        ("map", {"type": "paint", "site": 400}),
        ("tiling", {"type": "place", "piece": 12, "cells": [[0, 0]], "lifted": None}),
    ],
)
def test_an_index_past_the_end_is_refused(examples, tab, edit):
    operations = Operations()
    finish(operations.load(examples[tab]))
    with pytest.raises(InputError, match="no longer there"):
        finish(operations.edit(tab, edit, commit=True))


def test_a_pin_past_the_limit_on_colors_is_refused(examples):
    operations = Operations()
    finish(operations.load({**examples["map"], "most": 4}))
    with pytest.raises(InputError, match="limited to 4 colors"):
        finish(operations.edit("map", {"type": "pin", "region": 0, "color": 4}, commit=True))
