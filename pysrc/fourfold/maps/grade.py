"""Grading a coloring, or the claim that there is none."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from fourfold.core import Search, answer_in, finish
from fourfold.core.verdict import Mistake, Verdict, another_problem
from fourfold.core.words import counted, some_of
from fourfold.formats.claims import claims_none
from fourfold.formats.palettes import fills
from fourfold.maps.answers.colors import NAMES, read_colors
from fourfold.maps.check import check_coloring
from fourfold.maps.coloring import pins_past_limit, search_colors
from fourfold.maps.draw.layout import drawn
from fourfold.maps.draw.svg import Marks, draw_map
from fourfold.maps.regions import Map, named
from fourfold.maps.scene import Constraints, MapScene
from fourfold.maps.solve import BLANK
from fourfold.maps.sources import LoadedMap

USUAL_LIMIT = 4


def grade_coloring(regions: Map, constraints: Constraints, text: str) -> Search[Verdict]:
    """Judge the colors in a text. What they are called makes no difference."""
    if claims_none(text):
        return (yield from _grade_none(regions, constraints))
    labels = read_colors(text, regions)
    return (yield from grade_labels(regions, constraints, labels, label_paints(labels)))


def grade_labels(
    regions: Map, constraints: Constraints, labels: Sequence[str | None], paints: Mapping[str, str]
) -> Search[Verdict]:
    """Judge what each region's color is called. `paints` has a fill for each such label."""
    constraints = constraints.for_proof()
    used = list(dict.fromkeys(filter(None, labels)))
    numbers = {label: number for number, label in enumerate(used)}
    colors = [numbers.get(label or "", BLANK) for label in labels]
    report = check_coloring(regions.neighbors, colors, regions.owners)
    mistakes = [_clash(regions, a, b, str(labels[a])) for a, b in report.clashes]
    mistakes += [_split(regions, a, b, labels) for a, b in report.splits]
    if blanks := report.blanks:
        lacking = f"{named(regions, blanks, first=True)} {'have' if len(blanks) > 1 else 'has'}"
        mistakes.append(Mistake("uncolored", f"{lacking} no color.", {"regions": blanks}))
    mistakes += _broken_pins(regions, constraints.pins, labels)
    allowed = yield from _allowed(regions, constraints, len(used))
    if len(used) > allowed:
        limit = f"the limit is {allowed:,}" if constraints.most else f"{allowed:,} would do"
        sentence = f"It uses {len(used):,} colors ({some_of(used)}), but {limit}."
        mistakes.append(Mistake("too many colors", sentence, {"allowed": allowed}))
    praise = f"no two neighbors match, with {counted(len(used), 'color')}"
    if regions.owners:
        praise = f"each owner has one color and no two that border match, with {len(used):,} in all"
    marked = report.clashes + report.splits
    draw = yield from _picture(regions, colors, [paints[label] for label in used], marked)
    tally = f"It uses {counted(len(used), 'color')}." if mistakes and len(used) <= allowed else ""
    facts, swatches = {"color_count": len(used)}, {_phrase(label): paints[label] for label in used}
    return Verdict(praise, mistakes, draw, facts, remark=tally, swatches=swatches)


def _picture(
    regions: Map, colors: Sequence[int], paints: list[str], clashes: Sequence[Sequence[int]]
) -> Search[Callable[[str], str]]:
    """The layout is done here, within any time limit. The rest waits until it is wanted."""
    outlines, marks = (yield from drawn(regions)), Marks(clashes=clashes, graded=True)
    return lambda caption: finish(draw_map(regions, colors, marks, paints, caption, outlines))


def label_paints(labels: Sequence[str | None]) -> dict[str, str]:
    """A named color is painted as named, and the others from the palette, in order."""
    used = sorted({label for label in labels if label}, key=lambda label: (len(label), label))
    pairs = zip(used, fills(len(used)), strict=True)
    return {label: label if NAMES.fullmatch(label) else fill for label, fill in pairs}


def _grade_none(regions: Map, constraints: Constraints) -> Search[Verdict]:
    most = constraints.most or USUAL_LIMIT
    constraints, found = Constraints(most, pins=constraints.pins), None
    if pins_past_limit(constraints) is None:
        found = answer_in((yield from search_colors(regions, constraints)))
    colors = found.colors if found else [BLANK] * len(regions.neighbors)
    mistakes = []
    if found:
        sentence = f"There is a coloring, with {counted(found.color_count, 'color')}."
        mistakes = [Mistake("exists", sentence, {"colors": found.colors})]
    draw = yield from _picture(regions, colors, fills(most), ())
    return Verdict(f"it cannot be done with {counted(most, 'color')}", mistakes, draw)


def _allowed(regions: Map, constraints: Constraints, used: int) -> Search[int]:
    """The limit given, or else four, or else as many as the map needs."""
    limit = constraints.most or USUAL_LIMIT
    if not constraints.minimum and (constraints.most or used <= limit):
        return limit
    best = answer_in((yield from search_colors(regions, constraints)))
    if best is None:
        return limit
    return best.color_count if constraints.minimum else max(limit, best.color_count)


def _phrase(label: str) -> str:
    return f"color {label}" if label.isdecimal() or len(label) == 1 else label


def _clash(regions: Map, a: int, b: int, label: str) -> Mistake:
    sentence = (
        f"{named(regions, (a, b), first=True)} share a border, and both are {_phrase(label)}."
    )
    return Mistake("clash", sentence, {"regions": [a, b], "color": label})


def _split(regions: Map, a: int, b: int, labels: Sequence[str | None]) -> Mistake:
    owner, (one, other) = regions.owners[a], (_phrase(str(labels[region])) for region in (a, b))
    pair = named(regions, (a, b), first=True)
    sentence = f"{pair} have one owner, {owner}, but are {one} and {other}."
    return Mistake("split", sentence, {"regions": [a, b], "owner": owner})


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
            sentence = f"{named(regions, (a, b), first=True)} are pinned to {how}."
            mistakes.append(Mistake("pin", sentence, {"regions": [a, b]}))
    return mistakes


def grade_answer(
    scene: MapScene, answer: str | MapScene, loaded: LoadedMap | None
) -> Search[Verdict]:
    """Judge a typed answer, or what another scene shows, by the rules of this one."""
    loaded, _, constraints = yield from scene.load(loaded)
    if isinstance(answer, str):
        return (yield from grade_coloring(loaded.regions, constraints, answer))
    answered, colors, _ = yield from answer.load(loaded)
    if list(map(sorted, answered.graph)) != list(map(sorted, loaded.graph)):
        raise another_problem("its map is not the one in view")
    count = max(colors, default=BLANK) + 1
    called = answer.looks.names(count)
    labels = [None if color == BLANK else called[color] for color in colors]
    paints = dict(zip(called, answer.looks.paints(count), strict=True))
    return (yield from grade_labels(loaded.regions, constraints, labels, paints))
