"""Coloring a map by hand: nothing is repaired, and help comes only when asked for."""

from fourfold.core import Impossible, InputError, Search, Solved
from fourfold.core.wire import Update
from fourfold.core.words import counted
from fourfold.maps.check import check_coloring
from fourfold.maps.solve import BLANK, Witness
from fourfold.maps.wishes import Wishes, pins_past_limit
from fourfold.maps.workspace.paintwork import Paintwork
from fourfold.maps.workspace.status import evidence

EDITS = {"put", "hint", "finish", "exercise", "leave", "look", "flip", "columns"}
"""All that an exercise allows. Any other edit would change the problem or give it away."""
OFF = 'That is off during an exercise. Press "Leave exercise" first.'


def start_over(paint: Paintwork) -> None:
    """Leave only the pins. A map that needed more than four colors keeps them on offer."""
    if (barred := pins_past_limit(paint.wishes)) is not None:
        raise InputError(paint.describe(barred.witness))
    needed = None if paint.palette == 4 else paint.palette
    paint.wish(most=paint.wishes.most or needed, minimum=False)
    paint.set_colors([paint.wishes.pins.get(r, BLANK) for r in range(len(paint.colors))])


def put(paint: Paintwork, region: int, color: int) -> Update:
    """Give a region a color, or blank it if it has that color already."""
    if region in paint.wishes.pins:
        return {"notes": [f"{paint.name(region)} is pinned: it is part of the exercise."]}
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
    graph, colors = paint.built.graph, paint.colors
    outcome = yield from paint.search(Wishes(most=paint.palette, pins=_chosen(paint)))
    if isinstance(outcome, Impossible):
        return (yield from _dead_end(paint, outcome.witness))
    if not isinstance(outcome, Solved):
        return {"notes": [outcome.reason]}
    blanks = [region for region, color in enumerate(colors) if color == BLANK]
    if not blanks:
        return {}
    region = max(
        blanks, key=lambda r: (len({colors[n] for n in graph[r]} - {BLANK}), len(graph[r]))
    )
    put(paint, region, outcome.answer.colors[region])
    note = f"{paint.name(region)} takes color {paint.colors[region]}, which leads to a solution."
    return {"witness": [region], "notes": [note]}


def _dead_end(paint: Paintwork, witness: Witness) -> Search[Update]:
    """Blame the user's own colors, unless the exercise itself cannot be done. Never a pin."""
    pins = paint.wishes.pins
    given = yield from paint.search(Wishes(most=paint.palette, pins=pins))
    own = [region for region in witness.regions if region not in pins]
    if isinstance(given, Impossible) or not own:
        told = evidence(paint, given.witness if isinstance(given, Impossible) else witness)
        return {**told, "notes": ["This exercise has no solution.", *told["notes"]]}
    if len(own) == 1:
        note = f"{paint.name(*own)} cannot keep color {paint.colors[own[0]]}. Change it."
    else:
        together = "both" if len(own) == 2 else "all"
        note = f"{paint.name(*own)} cannot {together} keep their colors. Change one of them."
    return {"witness": own, "notes": [note]}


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
            return (yield from _dead_end(paint, witness))
        del chosen[free[-1]]
        changed += 1


def _chosen(paint: Paintwork) -> dict[int, int]:
    colored = {region: color for region, color in enumerate(paint.colors) if color != BLANK}
    return colored | dict(paint.wishes.pins)
