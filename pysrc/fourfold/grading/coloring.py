"""Grading a coloring, or the claim that there is none."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

from fourfold.formats.answers.colors import read_colors
from fourfold.formats.answers.common import claims_none
from fourfold.formats.text import counted
from fourfold.grading.pictures import marked_map
from fourfold.grading.verdict import Mistake, Verdict, some_of
from fourfold.maps.coloring import BLANK, check_coloring
from fourfold.maps.drawing import drawn
from fourfold.maps.regions import Map
from fourfold.maps.wishes import Wishes, search_colors
from fourfold.search import Search, answer_in

USUAL_LIMIT = 4


def grade_coloring(regions: Map, wishes: Wishes, text: str) -> Search[Verdict]:
    """Judge the colors in a text. What they are called makes no difference."""
    wishes = replace(wishes, method="kempe", balance=None)
    if claims_none(text):
        return (yield from _grade_none(regions, wishes))
    labels = read_colors(text, regions)
    used = list(dict.fromkeys(filter(None, labels)))
    numbers = {label: number for number, label in enumerate(used)}
    report = check_coloring(regions.neighbors, [numbers.get(one or "", BLANK) for one in labels])
    mistakes = [_clash(regions, a, b, str(labels[a])) for a, b in report.clashes]
    mistakes += _uncolored(regions, report.blanks)
    mistakes += _broken_pins(regions, wishes.pins, labels)
    allowed = yield from _allowed(regions, wishes, len(used))
    if len(used) > allowed:
        limit = f"the limit is {allowed:,}" if wishes.most else f"{allowed:,} would do"
        sentence = f"It uses {len(used):,} colors ({some_of(used)}), but {limit}."
        mistakes.append(Mistake("too many colors", sentence, {"allowed": allowed}))
    praise = f"no two neighbors match, with {counted(len(used), 'color')}"
    draw = partial(marked_map, regions, (yield from drawn(regions)), labels, report.clashes)
    tally = f"It uses {counted(len(used), 'color')}." if mistakes and len(used) <= allowed else ""
    return Verdict(praise, mistakes, draw, {"color_count": len(used)}, remark=tally)


def _grade_none(regions: Map, wishes: Wishes) -> Search[Verdict]:
    most = wishes.most or USUAL_LIMIT
    found = answer_in((yield from search_colors(regions, Wishes(most, pins=wishes.pins))))
    labels: Sequence[str | None] = [None] * len(regions.neighbors)
    mistakes = []
    if found:
        labels = [str(color) for color in found.colors]
        sentence = f"There is a coloring, with {counted(found.color_count, 'color')}."
        mistakes = [Mistake("exists", sentence, {"colors": found.colors})]
    draw = partial(marked_map, regions, (yield from drawn(regions)), labels, ())
    return Verdict(f"it cannot be done with {counted(most, 'color')}", mistakes, draw)


def _allowed(regions: Map, wishes: Wishes, used: int) -> Search[int]:
    """The limit given, or else four, or else as many as the map needs."""
    limit = wishes.most or USUAL_LIMIT
    if not wishes.minimum and (wishes.most or used <= limit):
        return limit
    best = answer_in((yield from search_colors(regions, wishes)))
    if best is None:
        return limit
    return best.color_count if wishes.minimum else max(limit, best.color_count)


def _named(regions: Map, which: Sequence[int]) -> str:
    """Regions as the subject of a sentence."""
    labels = [regions.label(region) for region in which]
    if all(label.isdecimal() for label in labels):
        return f"{'Regions' if len(labels) > 1 else 'Region'} {some_of(labels)}"
    return some_of(labels)


def _clash(regions: Map, a: int, b: int, label: str) -> Mistake:
    color = f"color {label}" if label.isdecimal() or len(label) == 1 else label
    sentence = f"{_named(regions, (a, b))} share a border, and both are {color}."
    return Mistake("clash", sentence, {"regions": [a, b], "color": label})


def _uncolored(regions: Map, blanks: Sequence[int]) -> list[Mistake]:
    if not blanks:
        return []
    sentence = f"{_named(regions, blanks)} {'have' if len(blanks) > 1 else 'has'} no color."
    return [Mistake("uncolored", sentence, {"regions": blanks})]


def _broken_pins(
    regions: Map, pins: Mapping[int, int], labels: Sequence[str | None]
) -> list[Mistake]:
    """Pins hold up to a renaming of the colors: alike stay alike, and unlike stay unlike."""
    examples: dict[tuple[int, str | None], int] = {}
    for region in sorted(pins):
        if labels[region]:
            examples.setdefault((pins[region], labels[region]), region)
    mistakes = []
    for a, b in combinations(examples.values(), 2):
        if pins[a] == pins[b] or labels[a] == labels[b]:
            how = "one color, but differ" if pins[a] == pins[b] else "different colors, but match"
            sentence = f"{_named(regions, (a, b))} are pinned to {how}."
            mistakes.append(Mistake("pin", sentence, {"regions": [a, b]}))
    return mistakes
