"""When a file was handed in, from a date that a course system spells in the teacher's language."""

import re
from datetime import datetime

# How each month's name begins in English, French, Spanish, Portuguese, Italian, Dutch, German,
# the Scandinavian languages and Turkish.
MONTHS = (
    *("jan|ene|gen|oca", "f[eé][bv]|şub", "m[aä]r|mrt|maa", "a[pvb]r|nis", "ma[yijg]|mei"),
    *("jui?n|giu|haz", "jui?l|lug|tem", "aug|ao[uû]|ago|ağu", "se[pt]|eyl", "o[ckut]t|eki"),
    *("nov|kas", "d[eéi]c|de[sz]|ara"),
)
MONTH = re.compile(r"\b(?:" + "|".join(f"({names})" for names in MONTHS) + ")", re.IGNORECASE)
YEAR = r"(?<!\d)20\d\d(?!\d)"
MORNING, AFTERNOON = r"a\.?\s?m\b\.?|上午|午前|오전|ÖÖ", r"p\.?\s?m\b\.?|下午|午後|오후|ÖS"
# A year and more, up to the time of day.
DATE = rf"((?! - ).)*{YEAR}((?! - ).)*?\d\s?(?i:{MORNING}|{AFTERNOON})?"


def sortable(when: str) -> str | None:
    """A date and time in the form that sorts, or None if it may be read in two ways or none.

    >>> {sortable(when) for when in ("Oct 5, 2026 159 PM", "5 okt. 2026 1359")}
    {'2026-10-05 13:59:00'}
    >>> sortable("5-10-2026 1359")
    """
    try:
        before, year, after = re.split(f"({YEAR})", when, maxsplit=1)
        first, last = ([int(word) for word in re.findall(r"\d+", text)] for text in (before, after))
        if named := list(MONTH.finditer(when)):  # a weekday may come first, such as "mardi"
            month, day, *clock = named[-1].lastindex or 0, *first, *last
        elif not first:
            month, day, *clock = last
        else:
            (month, day), clock = sorted(first), last
            if month < day <= 12:
                return None
        hour, minute, *seconds = clock if clock[1:] else divmod(sum(clock), 100)
        if half := re.search(f"{MORNING}|({AFTERNOON})", when, re.IGNORECASE):
            hour = hour % 12 + 12 * bool(half[1])
        return str(datetime(int(year), month, day, hour, minute, sum(seconds)))
    except (ValueError, OverflowError):
        return None
