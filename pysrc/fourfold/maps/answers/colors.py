"""A color for each region: as numbers, letters, names or hex codes."""

import re

from fourfold.core import InputError
from fourfold.core.words import counted
from fourfold.formats.claims import Line, whole
from fourfold.maps.answers.entries import read_entries
from fourfold.maps.answers.keys import match_rows
from fourfold.maps.regions import Map

NAMES = re.compile(
    "(light|dark)?(blue|cyan|gray|green|salmon)|dark(red|orange|violet)|light(pink|yellow)"
    "|red|yellow|orange|purple|pink|brown|black|white|magenta|violet|indigo|teal|navy|lime"
    "|olive|maroon|gold|silver|beige|tan|turquoise|aqua|coral|crimson|lavender"
    "|#[0-9a-f]{6}"
)
"""Each is also a color of SVG. Any other word may be a misspelling, so it is not a new color."""

BLANKS = {"", "-", "-1", "?", "_", ".", "null", "none", "blank", "na", "n/a", "#n/a", "nan"}


def read_colors(text: str, regions: Map) -> list[str | None]:
    """Each region's color in one spelling, or None where the answer gives it none.

    >>> read_colors("[Red, light blue, _]", Map([[]] * 4, None))
    ['red', 'lightblue', None, None]
    """
    count = len(regions.neighbors)
    entries, keys = read_entries(text, count)
    if keys:
        colors = dict(zip(match_rows(regions, keys), _colors(entries), strict=True))
        return [colors.get(region) for region in range(count)]
    entries = _one_each(entries, count)
    listed = _colors(entries)
    if surplus := [entry for entry, color in zip(entries[count:], listed[count:]) if color]:
        sizes = f"{counted(len(listed), 'color')} for {counted(count, 'region')}"
        raise InputError(f"line {surplus[-1].number}: there are {sizes}")
    return (listed + [None] * count)[:count]


def _one_each(entries: list[Line], count: int) -> list[Line]:
    """An entry for each region, where blank lines are only spacing or digits are run together."""
    written = [entry for entry in entries if entry.text.strip()]
    if len(written) == count:
        return written
    digits = "".join(entry.text.strip() for entry in written)
    if digits.isdecimal() and len(digits) > len(written):
        if len(written) == 1 and len(digits) == count:
            return [Line(written[0].number, digit) for digit in digits]
        if len(written) == 1 or len(digits) == count:
            raise written[0].refusal(f"{counted(count, 'color')}, apart or as one run of digits")
    return entries


def _colors(entries: list[Line]) -> list[str | None]:
    """Colors of one kind only, since `red`, `r` and `#ff0000` may or may not be the same."""
    colors = [_color(entry) for entry in entries]
    given = [(entry, _kind(color)) for entry, color in zip(entries, colors) if color]
    for entry, kind in given:
        if kind != given[0][1]:
            raise entry.refusal(f"a {given[0][1]}, as before")
    return colors


def _kind(color: str) -> str:
    if color.isdecimal():
        return "number"
    return "hex code" if color[0] == "#" else "letter" if len(color) == 1 else "name"


def _color(entry: Line) -> str | None:
    word = re.sub(r"(?<=light)\s|(?<=dark)\s", "", entry.text.strip(" \t\xa0,;\"'").lower())
    word = whole(word) or word.replace("grey", "gray")
    if word in BLANKS:
        return None
    if re.fullmatch("#[0-9a-f]{3}", word):
        return "#" + "".join(2 * digit for digit in word[1:])
    if NAMES.fullmatch(word) or re.fullmatch("[a-z]|[0-9]{1,9}", word):
        return word
    raise entry.refusal("a color: a whole number, a letter, or a name such as red")
