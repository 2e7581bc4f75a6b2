"""The colors of an earlier map, from any file that we write, or from a field of a map."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from html import unescape

from fourfold.core import InputError, Search, limits
from fourfold.core.errors import quoted
from fourfold.core.fields import one_of, read_list
from fourfold.core.scene import scene_of
from fourfold.core.words import at
from fourfold.formats.claims import answer_lines, rows_of, whole
from fourfold.formats.jsontext import is_scene, looks_like_json, read_document, read_json
from fourfold.formats.maps.layer import Layer, labels_of_table
from fourfold.formats.maps.reading import read_layer
from fourfold.formats.palettes import PALETTES, as_fill
from fourfold.formats.svg import PAPER
from fourfold.geometry.outlines import Outlines
from fourfold.maps.answers.colors import BLANKS
from fourfold.maps.answers.entries import read_entries
from fourfold.maps.fields import field_named, field_text, fields_of, values_of
from fourfold.maps.scene import Looks, MapScene
from fourfold.maps.solve import BLANK

OURS = re.compile(r"colou?r(?:_(\d{1,3}))?", re.IGNORECASE)
SPARE = 16  # colors of a palette that a picture may have passed over
# Its members may come in any order. Unlike a map, it has no "type" and no "geometry".
RESULT = re.compile(r'\s*+\{(?!.*?"(?:type|geometry)"\s*+:).*?"status"\s*+:', re.DOTALL)
MAP = re.compile(r"data:|\s*+(?:\{|\[\s*+\{)")
REGION = re.compile(r'<path [^<>]*?fill="([^"]*+)"[^<>]*+><title>([^<]*+)</title>')


@dataclass(frozen=True)
class Earlier:
    """Each region's color as it was written, and whatever there is to know the region by.

    `chosen` has the values of the field that the user matches by.
    """

    colors: Sequence[str]
    names: Sequence[str] = ()
    ids: Sequence[str] = ()
    chosen: Sequence[str] = ()
    outlines: Outlines | None = field(default=None, repr=False)
    geographic: bool = False


def read_earlier(
    text: str, color_field: str | None = None, match: str | None = None, layer: str | None = None
) -> Search[Earlier]:
    """From a scene, a picture, a result in JSON, a map, a table or a list of colors."""
    if is_scene(text):
        return (yield from _of_scene(text, match))
    if text.lstrip().startswith("<"):
        return _of_picture(text)
    if RESULT.match(text):
        return _of_result(text)
    if not MAP.match(text):
        return _of_table(text, color_field, match)
    found = yield from read_layer(text, None, saved=True)
    if layer in found.layers and layer != found.layer:
        found = yield from read_layer(text, layer)
    return of_layer(found, color_field, match)


def of_layer(layer: Layer, color_field: str | None, match: str | None = None) -> Earlier:
    """The colors in a field of a map. With none named, it is the last that we would have added."""
    return _on(layer, values_of(layer, color_field or _color_field(fields_of(layer))), match)


def _on(layer: Layer, colors: Sequence[str], match: str | None) -> Earlier:
    chosen = values_of(layer, match) if match and _has(fields_of(layer), match) else ()
    return Earlier(colors, layer.names, layer.ids, chosen, layer.outlines, layer.geographic)


def _has(fields: Sequence[str], wanted: str) -> bool:
    return wanted.casefold() in map(str.casefold, fields)


def _color_field(fields: Sequence[str]) -> str:
    ours = [(int(found[1] or 1), name) for name in fields if (found := OURS.fullmatch(name))]
    return max(ours)[1] if ours else "color"


def _of_scene(text: str, match: str | None) -> Search[Earlier]:
    is_map = one_of({MapScene.type: MapScene})
    scene = scene_of(read_document(text), lambda name: {"map": MapScene}[is_map(name)])
    loaded, colors, _ = yield from scene.load()
    earlier = _on(loaded.layer, list(map(str, colors)), match)
    return replace(earlier, names=loaded.regions.names or earlier.names)


def _of_picture(text: str) -> Earlier:
    regions = REGION.findall(text)
    if not regions:
        raise InputError("this is not a picture of a map as Fourfold writes it")
    colors = ["" if fill in (PAPER, "url(#hatch)") else fill for fill, _ in regions]
    return Earlier(colors, [unescape(name) for _, name in regions])


def _of_result(text: str) -> Earlier:
    result = read_json(text)
    columns = []
    for name in ("colors", "names", "ids"):
        with at(f'field "{name}"'):
            columns.append([field_text(value) for value in read_list(result.get(name, []))])
            if len(columns[-1]) not in (0, len(columns[0])):
                raise InputError("must have one entry for each color")
    colors, names, ids = columns
    return Earlier(colors, names, ids)


def _of_table(text: str, color_field: str | None, match: str | None) -> Earlier:
    header, *rows = [row.cells for row in rows_of(answer_lines(text))] or [[]]
    if looks_like_json(text) or not (color_field or any(map(OURS.fullmatch, header))):
        colors, keys = read_entries(text, 0)
        names = [cell.text for cell in keys[-1].cells] if keys else []
        return Earlier([line.text.strip(" \t\"'") for line in colors], names)

    def column(title: str) -> list[str]:
        place = header.index(field_named(header, title))
        return [field_text(row[place]) if place < len(row) else "" for row in rows]

    labels = labels_of_table(header, column, [None] * len(rows))
    chosen = column(match) if match and _has(header, match) else ()
    return Earlier(column(color_field or _color_field(header)), labels.names, labels.ids, chosen)


def numbered(colors: Sequence[str], looks: Looks) -> tuple[list[int], Looks]:
    """The colors as numbers. If they are paints, also the looks in which they appear as they did.

    Numbers stay as they are. The user's own choice of palette or fills is left alone.

    >>> numbered(["2", "", "-99", "0,0", "#N/A"], Looks())[0]
    [2, -1, -1, 0, -1]
    >>> colors, looks = numbered(["Tomato", "#00F", "tomato"], Looks())
    >>> colors, looks.fills
    ([0, 1, 0], 'tomato,#0000ff')
    """
    spellings = {color: _spelled(color) for color in dict.fromkeys(colors)}
    paints = {color: as_fill(color) or "" for color, word in spellings.items() if word}
    if all(paints.values()) and not all(spellings[color].isdecimal() for color in paints):
        spellings |= paints  # Among paints, even 008000 is one.
    used = list(dict.fromkeys(filter(None, spellings.values())))
    if not used:
        raise InputError("it has no colors to keep")
    if len(used) > limits.COLORS:
        raise InputError(f"it has more different colors than the limit of {limits.COLORS:,}")
    words = [word for word in used if not word.isdecimal()]
    if 0 < len(words) < len(used):
        raise InputError(f"its colors are whole numbers, but for {quoted(words[0])}")
    order: Sequence[str] = sorted(used)
    if all(word.isdecimal() and len(word) < 9 and int(word) < limits.COLORS for word in used):
        order = list(map(str, range(limits.COLORS)))
    elif all(as_fill(word, bare=False) for word in used):
        ways = [looks, *(replace(looks, palette=name, fills=None) for name in PALETTES)]
        ways.append(replace(looks, fills=",".join(used)))
        orders = (way.paints(SPARE + len(used)) for way in ways)
        way, order = next(pair for pair in zip(ways, orders) if set(used) <= set(pair[1]))
        looks = way if (looks.palette, looks.fills) == (Looks.palette, None) else looks
    numbers = {word: number for number, word in enumerate(order)}
    return [numbers.get(spellings[color], BLANK) for color in colors], looks


def _spelled(color: str) -> str:
    word = whole(color.lower().replace(",", ".")) or as_fill(color, bare=False) or color.lower()
    return "" if word in BLANKS or re.fullmatch(r"-\d+", word) else word
