"""Coloring a map by hand: nothing is repaired, and help comes only when asked for."""

from fourfold.core import Impossible, InputError, Search, Solved
from fourfold.core.words import counted
from fourfold.maps.coloring import pins_past_limit, what_holds
from fourfold.maps.scene import Constraints
from fourfold.maps.solve import BLANK, Witness
from fourfold.maps.workspace.live import LiveColoring, evidence
from fourfold.maps.workspace.update import MapUpdate

EDITS = {"put", "hint", "finish", "exercise", "leave", "set", "columns", "small_example"}
"""All that an exercise allows, and `set` only for looks. The rest would change or spoil it."""
OFF = 'That is off during an exercise. Press "Leave exercise" first.'


def start_over(coloring: LiveColoring) -> None:
    """Leave only the pins. A map that needed more than four colors keeps them on offer."""
    if (barred := pins_past_limit(coloring.constraints)) is not None:
        raise InputError(*evidence(coloring, barred.witness)["notes"])
    needed = None if coloring.palette == 4 else coloring.palette
    coloring.constrain(most=coloring.constraints.most or needed, minimum=False)
    coloring.set_colors([BLANK] * len(coloring.colors))
    obey_pins(coloring)


def obey_pins(coloring: LiveColoring) -> None:
    """Give each pinned holding its color."""
    holdings, pins = coloring.bare().holdings, coloring.constraints.pins
    pinned = {holdings.of[region]: color for region, color in pins.items()}
    coloring.set_colors(list(map(pinned.get, holdings.of, coloring.colors)))


def put(coloring: LiveColoring, region: int, color: int) -> MapUpdate:
    """Give a region's holding a color, or blank it if it has that color already."""
    if coloring.is_pinned(region):
        return {"notes": [f"{coloring.name(region)} is pinned: it is part of the exercise."]}
    colors = list(coloring.colors)
    for fellow in coloring.fellows(region):
        colors[fellow] = BLANK if coloring.colors[region] == color else color
    coloring.set_colors(colors)
    return {}


def judge_by_hand(coloring: LiveColoring) -> MapUpdate:
    """How far the user has come, and where two neighbors match."""
    report, regions = coloring.report(), len(coloring.colors)
    if report.proper:
        done = f"{counted(regions, coloring.loaded.noun)} in {counted(report.color_count, 'color')}"
        return {"status": "solved", "sentence": f"Done! {done}, {what_holds(coloring.bare())}."}
    so_far = f"{regions - len(report.blanks):,} of {counted(regions, coloring.loaded.noun)} colored"
    clashes = report.clashes + report.splits
    if not clashes:
        return {"status": "stopped", "sentence": f"{so_far}, with no clash."}
    sentence = f"{so_far}, with {counted(len(clashes), 'clash', 'clashes')}."
    return {"status": "impossible", "sentence": sentence, "clashes": clashes}


def hint(coloring: LiveColoring) -> Search[MapUpdate]:
    """Color the blank region with the fewest choices, or point at the colors that must change."""
    graph, colors = coloring.loaded.graph, coloring.colors
    outcome = yield from coloring.search(Constraints(most=coloring.palette, pins=_chosen(coloring)))
    if isinstance(outcome, Impossible):
        return (yield from _dead_end(coloring, outcome.witness))
    if not isinstance(outcome, Solved):
        return {"notes": [outcome.reason]}
    blanks = [region for region, color in enumerate(colors) if color == BLANK]
    if not blanks:
        return {}
    region = max(
        blanks, key=lambda r: (len({colors[n] for n in graph[r]} - {BLANK}), len(graph[r]))
    )
    put(coloring, region, outcome.answer.colors[region])
    note = (
        f"{coloring.name(region)} takes color {coloring.colors[region]}, which leads to a solution."
    )
    return {"witness": [region], "notes": [note]}


def _dead_end(coloring: LiveColoring, witness: Witness) -> Search[MapUpdate]:
    """Blame the user's own colors, unless the exercise itself cannot be done. Never a pin."""
    pins = coloring.constraints.pins
    given = yield from coloring.search(Constraints(most=coloring.palette, pins=pins))
    own = [region for region in witness.regions if not coloring.is_pinned(region)]
    if isinstance(given, Impossible) or not own:
        told = evidence(coloring, given.witness if isinstance(given, Impossible) else witness)
        return {**told, "notes": ["This exercise has no solution.", *told["notes"]]}
    if len(own) == 1:
        note = f"{coloring.name(*own)} cannot keep color {coloring.colors[own[0]]}. Change it."
    else:
        together = "both" if len(own) == 2 else "all"
        note = f"{coloring.name(*own)} cannot {together} keep their colors. Change one of them."
    return {"witness": own, "notes": [note]}


def finish_for_me(coloring: LiveColoring) -> Search[MapUpdate]:
    """Color the rest, giving up the user's colors one at a time where they stand in the way."""
    chosen, changed = _chosen(coloring), 0
    while True:
        outcome = yield from coloring.search(Constraints(most=coloring.palette, pins=chosen))
        if isinstance(outcome, Solved):
            coloring.set_colors(list(outcome.answer.colors))
            return {"notes": [f"{changed:,} of your colors had to change."] if changed else []}
        if not isinstance(outcome, Impossible):
            return {"notes": [outcome.reason]}
        witness = outcome.witness
        free = [r for r in witness.regions if r in chosen and not coloring.is_pinned(r)]
        if witness.kind != "pins" or not free:
            return (yield from _dead_end(coloring, witness))
        for region in coloring.fellows(free[-1]):
            chosen.pop(region, None)
        changed += 1


def _chosen(coloring: LiveColoring) -> dict[int, int]:
    colored = {region: color for region, color in enumerate(coloring.colors) if color != BLANK}
    return colored | dict(coloring.constraints.pins)
