"""A saved scene, as text."""

import re
from typing import Any

from fourfold.formats.jsontext import as_typed, looks_like_json, read_json


def is_scene(text: str) -> bool:
    """Whether a file's text is meant as a saved scene."""
    return looks_like_json(text) and re.search(r'(?<!\\)"fourfold"\s*:\s*\d', text) is not None


def read_document(text: str) -> Any:
    """A saved scene's fields, with every digit as it was typed."""
    return read_json(text, as_typed)
