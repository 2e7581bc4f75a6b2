"""What the page says of a map's colors."""

from dataclasses import replace

from fourfold.core import Impossible, Search, Stopped, answer_in
from fourfold.core.wire import Update
from fourfold.core.words import counted
from fourfold.maps.check import check_coloring
from fourfold.maps.solve import Coloring, Witness
from fourfold.maps.wishes import (
    describe_bounds,
    describe_shares,
    pins_past_limit,
    shares_of,
)
from fourfold.maps.workspace.paintwork import Paintwork


def judge(paint: Paintwork) -> Search[Update]:
    """The answer for a map as it is colored now. This runs on every step of a drag."""
    built, wishes, colors = paint.built, paint.wishes, paint.colors
    regions = counted(len(colors), built.noun)
    if paint.blank:
        return {"status": "stopped", "sentence": f"{regions}, blank. Click to color the map."}
    if not paint.proper:
        report = check_coloring(built.graph, colors)
        faults = [counted(len(report.clashes), "clash", "clashes")] * bool(report.clashes)
        faults += [f"{len(report.blanks):,} still blank"] * bool(report.blanks)
        sentence = f"{regions}, with {' and '.join(faults)}. Recolor colors it anew."
        return {"status": "stopped", "sentence": sentence, "clashes": report.clashes}
    if (barred := pins_past_limit(wishes)) is not None:
        sentence = f"{counted(wishes.most or 0, 'color')} cannot keep the pins."
        return {"status": "impossible", "sentence": sentence, **evidence(paint, barred.witness)}

    count = len(set(colors))
    if paint.verdict is None and (wishes.minimum or not wishes.allow(colors)):
        paint.verdict = yield from paint.search(replace(wishes, balance=None, method="kempe"))
    if isinstance(paint.verdict, Impossible):
        wanted = f"{counted(wishes.most, 'color')}" if wishes.most else "These pins"
        answer = {"status": "impossible", "sentence": f"{wanted} cannot color this map."}
        return {**answer, **evidence(paint, paint.verdict.witness)}

    stated = f"{regions} in {counted(count, 'color')}"
    update: Update = {"status": "solved", "sentence": f"{stated}, no two neighbors alike."}
    found = answer_in(paint.verdict) if paint.verdict is not None else None
    if found and (wishes.minimum or count > 4 >= (wishes.most or 4)):
        update |= _against_the_bound(paint, stated, count, found)
    if wishes.balance:
        regions_now = built.regions if wishes.balance == "area" else paint.bare()
        spread = describe_shares(shares_of(regions_now, colors, wishes), wishes.balance)
        update["notes"] = [*update.get("notes", []), spread]
    return update


def _against_the_bound(paint: Paintwork, stated: str, count: int, found: Coloring) -> Update:
    proved = count <= found.lower_bound
    sentence = f"{stated}. {describe_bounds(count, found.lower_bound)}"
    is_open = paint.wishes.minimum or isinstance(paint.verdict, Stopped)
    status = "stopped" if is_open and not proved else "solved"
    return {"status": status, "sentence": sentence, **evidence(paint, found.witness)}


def evidence(paint: Paintwork, witness: Witness | None) -> Update:
    """A witness, for the page to highlight and explain."""
    if witness is None:
        return {}
    return {"witness": witness.regions, "notes": [paint.describe(witness)]}
