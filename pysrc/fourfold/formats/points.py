"""Points files: one `x y` pair on each line."""

import re

from fourfold.formats.jsontext import as_typed, read_json
from fourfold.formats.text import at
from fourfold.geometry.numbers import exact
from fourfold.geometry.points import Points, as_points
from fourfold.search import InputError
from fourfold.search.errors import quoted


def read_points(text: str) -> Points:
    """The points of a text, or of JSON pairs. Blank lines and comments after # are skipped."""
    if re.match(r"\s*\[\s*[\[\]]", text):
        return as_points(read_json(text, as_typed))
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        if words := line.partition("#")[0].split():
            with at(f"line {number}"):
                if len(words) != 2:
                    raise InputError(f"expected two numbers, x and y, not {quoted(line.strip())}")
                exact(words[0], "x"), exact(words[1], "y")
                rows.append([as_typed(word) for word in words])
    return as_points(rows)
