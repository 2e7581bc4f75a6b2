"""`fourfold color --keep`: the earlier colors that its options name, and which of them changed."""

from dataclasses import replace
from typing import Any

from fourfold.core import InputError, Search, answer_in
from fourfold.core.words import at
from fourfold.formats.maps.reading import path_text
from fourfold.maps.keeping.changes import (
    Preferences,
    describe_changes,
    is_fewest,
    own_preferences,
    preferences_from,
)
from fourfold.maps.keeping.earlier import read_earlier
from fourfold.maps.scene import Looks
from fourfold.maps.sources import LayerMap
from fourfold.terminal.files import shown
from fourfold.terminal.output import Report, note


def load_preferences(
    loaded: LayerMap, looks: Looks, options: dict[str, Any]
) -> Search[tuple[Preferences, Looks]]:
    """The colors to keep, and the looks that they had."""
    path, field, match = options["keep"], options["keep_field"], options["match"]
    if options["trace"]:
        raise InputError("--trace does not go with keeping colors, which has no steps to show")
    if match and not path:
        raise InputError("--match needs --keep, for the file to match with")
    if not path:
        colors = loaded.source.values(loaded.layer, field)
        with at(f"--keep-field {field}"):
            return own_preferences(colors, looks)
    chosen = loaded.source.values(loaded.layer, match) if match else ()
    with at(shown(path)):
        text = path_text(path)
        keys = match or loaded.source.labels
        before = yield from read_earlier(text, field, keys, loaded.layer.layer)
        return (yield from preferences_from(before, loaded.regions, loaded.layer, chosen, looks))


def with_changes(report: Report, loaded: LayerMap, preferences: Preferences) -> Report:
    """Tell which regions changed, and add them to the report."""
    if (coloring := answer_in(report.outcome)) is None:
        return report
    note(*describe_changes(loaded.regions, preferences, coloring, loaded.noun))
    changed = preferences.changed(coloring.colors)
    more = {"changed": changed, "fewest_changes": is_fewest(coloring) or not changed}
    return replace(report, fields=lambda: report.fields() | more)
