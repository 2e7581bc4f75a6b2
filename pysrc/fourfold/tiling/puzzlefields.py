"""The names of a puzzle's fields, and what was meant by one that is not among them."""

import re
from collections.abc import Sequence
from typing import Any

from fourfold.core import InputError
from fourfold.core.errors import quoted

LONGEST_NAME = 20
OTHER_WORDS = {
    "board": "board|region",
    "pieces": "piece|tiles|shapes|ominoe?s",
    "moves": r"move|rotat|turn|flip|reflect|mirror|orient|sided|^(kind|free|fixed)$",
    "gaps": "gap|holes|partial|uncovered",
    "placed": "place|given|locked|pinned",
    "name": "^id$|label|letter|piece",
    "piece": "^id$|label|letter|name",
    "shape": "cells|rows|picture|pattern",
    "cells": "shape|position|coord",
    "min": "min|least|count|copies|number|quantity",
    "max": "max|most|limit",
}


def named_fields(
    fields: dict[str, Any], known: Sequence[str], *, remarks: bool = False
) -> dict[str, Any]:
    """The known fields, in whatever case they were written. Any other is refused.

    With `remarks`, a field that looks like none of them, such as a title, is left out.

    >>> named_fields({"Gaps": True, "title": "Mine"}, ["gaps"], remarks=True)
    {'gaps': True}
    """
    found, given = {}, [written.strip().lower() for written in fields]
    absent = [name for name in known if name not in given]
    for name, written in zip(given, fields, strict=True):
        if name in found:
            raise InputError(f"the field {quoted(name)} is given twice")
        if name in known:
            found[name] = fields[written]
        elif meant := _meant(name, known, absent):
            raise InputError(f'the field {quoted(written)} is not known: did you mean "{meant}"?')
        elif not remarks:
            raise InputError(f"the field {quoted(written)} is not one of {', '.join(known)}")
    return found


def _meant(name: str, known: Sequence[str], absent: Sequence[str]) -> str | None:
    """A field that is one slip of the finger away, or a missing one that it is another word for."""
    slips = _shortened(name[:LONGEST_NAME])
    close = [field for field in known if slips & _shortened(field)]
    close += [field for field in absent if re.search(OTHER_WORDS.get(field, field), name)]
    return close[0] if close else None


def _shortened(word: str) -> set[str]:
    """The word, whole and less each letter. A letter added, lost, changed or moved leaves one."""
    return {word[:k] + word[k + 1 :] for k in range(len(word) + 1)}
