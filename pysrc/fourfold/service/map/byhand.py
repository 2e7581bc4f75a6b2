"""Coloring a map by hand: nothing is repaired, and help comes only when asked for."""

from fourfold.formats.text import counted
from fourfold.maps.coloring import BLANK, check_coloring
from fourfold.maps.wishes import Wishes, describe_witness
from fourfold.search import Impossible, Search, Solved
from fourfold.service.map.paintwork import Paintwork
from fourfold.service.workspace import Update


def start_over(paint: Paintwork) -> None:
    """Leave only the pins. A map that needed more than four colors keeps them on offer."""
    paint.wish(most=paint.palette if paint.palette != 4 else paint.wishes.most, minimum=False)
    paint.set_colors([paint.wishes.pins.get(r, BLANK) for r in range(len(paint.colors))])


def keep_to_limit(paint: Paintwork) -> Update:
    """Blank the regions whose colors are no longer on offer."""
    most = paint.wishes.most or max([3, *paint.wishes.pins.values()]) + 1
    lost = sum(color >= most for color in paint.colors)
    paint.set_colors([BLANK if color >= most else color for color in paint.colors])
    note = f"{counted(lost, paint.built.noun)} had a color past the limit, and lost it."
    return {"notes": [note] if lost else []}


def put(paint: Paintwork, region: int, color: int) -> Update:
    """Give a region a color, or blank it if it has that color already."""
    if region in paint.wishes.pins:
        return {"notes": ["That one is pinned: it is part of the exercise."]}
    colors = list(paint.colors)
    colors[region] = BLANK if colors[region] == color else color
    paint.set_colors(colors)
    return {}


def judge_by_hand(paint: Paintwork) -> Update:
    """How far the user has come, and where two neighbors match."""
    report, regions = check_coloring(paint.built.graph, paint.colors), len(paint.colors)
    if report.proper:
        done = f"{counted(regions, paint.built.noun)} in {counted(report.color_count, 'color')}"
        return {"status": "solved", "sentence": f"Done! {done}, no two neighbors alike."}
    so_far = f"{regions - len(report.blanks):,} of {counted(regions, paint.built.noun)} colored"
    if not report.clashes:
        return {"status": "stopped", "sentence": f"{so_far}, with no clash."}
    sentence = f"{so_far}, with {counted(len(report.clashes), 'clash', 'clashes')}."
    return {"status": "impossible", "sentence": sentence, "clashes": report.clashes}


def hint(paint: Paintwork) -> Search[Update]:
    """Color the blank region with the fewest choices, or point at the colors that must change."""
    graph, colors, regions = paint.built.graph, paint.colors, paint.bare()
    outcome = yield from paint.search(Wishes(most=paint.palette, pins=_chosen(paint)))
    if isinstance(outcome, Impossible):
        witness = outcome.witness
        names = ", ".join(map(regions.label, witness.regions[:8]))
        blame = f"The outlined colors cannot all stay. Change one of them. ({names})"
        note = blame if witness.kind == "pins" else describe_witness(regions, witness)
        return {"witness": witness.regions, "notes": [note]}
    blanks = [region for region, color in enumerate(colors) if color == BLANK]
    if not (blanks and isinstance(outcome, Solved)):
        return {}
    region = max(
        blanks, key=lambda r: (len({colors[n] for n in graph[r]} - {BLANK}), len(graph[r]))
    )
    put(paint, region, outcome.answer.colors[region])
    return {"witness": [region], "notes": ["This color leads to a solution."]}


def finish_for_me(paint: Paintwork) -> Search[Update]:
    """Color the rest, giving up the user's colors one at a time where they stand in the way."""
    chosen, changed = _chosen(paint), 0
    while True:
        outcome = yield from paint.search(Wishes(most=paint.palette, pins=chosen))
        if isinstance(outcome, Solved):
            paint.set_colors(list(outcome.answer.colors))
            return {"notes": [f"{changed:,} of your colors had to change."] if changed else []}
        if not isinstance(outcome, Impossible):
            return {"notes": [outcome.reason]}
        witness = outcome.witness
        free = [r for r in witness.regions if r in chosen and r not in paint.wishes.pins]
        if witness.kind != "pins" or not free:
            return {"witness": witness.regions, "notes": [describe_witness(paint.bare(), witness)]}
        del chosen[free[-1]]
        changed += 1


def _chosen(paint: Paintwork) -> dict[int, int]:
    colored = {region: color for region, color in enumerate(paint.colors) if color != BLANK}
    return colored | dict(paint.wishes.pins)
