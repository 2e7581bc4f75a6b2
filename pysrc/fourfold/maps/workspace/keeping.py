"""Keeping earlier colors in the page. The regions that changed are outlined."""

from collections.abc import Mapping
from dataclasses import replace

from fourfold.core import Impossible, InputError, Search, Solved, answer_in, limited
from fourfold.core.words import at
from fourfold.formats.maps.reading import main_text
from fourfold.maps.coloring import pins_past_limit
from fourfold.maps.keeping.changes import (
    Preferences,
    describe_changes,
    own_preferences,
    preferences_from,
    search_kept,
)
from fourfold.maps.keeping.earlier import read_earlier
from fourfold.maps.scene import Looks
from fourfold.maps.sources import LayerMap
from fourfold.maps.workspace.live import PROOF_SECONDS, LiveColoring, evidence
from fourfold.maps.workspace.update import MapUpdate


def keep_file(
    coloring: LiveColoring, looks: Looks, files: Mapping[str, bytes]
) -> Search[tuple[MapUpdate, Looks]]:
    """The colors of an earlier result, and the looks that they had."""
    loaded, (name, text) = coloring.loaded, main_text(files)
    labels = loaded.source.labels if isinstance(loaded, LayerMap) else None
    with at(name):
        before = yield from read_earlier(text, None, labels, loaded.layer.layer)
        preferences, looks = yield from preferences_from(
            before, loaded.regions, loaded.layer, (), looks
        )
    return (yield from _keep(coloring, preferences)), looks


def keep_field(coloring: LiveColoring, looks: Looks, field: str) -> Search[tuple[MapUpdate, Looks]]:
    """The colors in one of the map's own fields."""
    if not isinstance(loaded := coloring.loaded, LayerMap):
        raise InputError("only a map from a file has fields")
    colors = loaded.source.values(loaded.layer, field)
    with at(field):
        preferences, looks = own_preferences(colors, looks)
    return (yield from _keep(coloring, preferences)), looks


def _keep(coloring: LiveColoring, preferences: Preferences) -> Search[MapUpdate]:
    loaded, constraints = coloring.loaded, coloring.constraints
    if (barred := pins_past_limit(constraints)) is not None:
        return evidence(coloring, barred.witness)
    asked = replace(constraints.for_proof(), balance=constraints.balance)
    outcome = yield from limited(search_kept(loaded.regions, asked, preferences), 3 * PROOF_SECONDS)
    if isinstance(outcome, Impossible):
        return evidence(coloring, outcome.witness)
    if (found := answer_in(outcome)) is None:
        return {"notes": [] if isinstance(outcome, Solved) else [outcome.reason]}
    coloring.set_colors(list(found.colors))
    notes = describe_changes(loaded.regions, preferences, found, loaded.noun)
    return {"witness": preferences.changed(found.colors), "notes": notes}
