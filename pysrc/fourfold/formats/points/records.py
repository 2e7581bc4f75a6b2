"""Rows that name their own values, such as `x=1 y=2` or `{'x': 1, 'y': 2}`, made into a table."""

import re
from collections import Counter
from typing import TypeAlias

from fourfold.core import InputError, Search
from fourfold.core.errors import quoted
from fourfold.core.words import at
from fourfold.formats.points.brackets import ONLY_BRACKETS, refuse_ellipsis, without_scalars
from fourfold.formats.points.columns import named_pairs
from fourfold.formats.points.layout import WIDEST, holds_pair
from fourfold.formats.points.lines import BLOCK, COMMENT, Lines, uncommented
from fourfold.formats.points.spelling import is_number

Record: TypeAlias = dict[str, str]

KEY = re.compile(r"""(?<!\w)([^\W\d]\w*+)["']?\s*+[=:]""")
GROUP = re.compile(r"[(\[{]([^()\[\]{}]*+)[)\]}]")
PADDING = " \t,;|'\"()[]{}"


def tabulated(lines: Lines) -> Search[Lines]:
    """A header and a row for each record, if the opening lines hold one with an x and a y."""
    splits = map(_split, lines.opening())
    parts = (part for parts, rest in splits if not holds_pair(rest) for part in parts)
    keys = next((list(record) for record in map(_record, parts) if _is_point(record)), None)
    if keys is None:
        return lines
    axes = {keys[column] for pair in named_pairs(keys) for column in pair}
    texts, numbers, header = [], [], ["\t".join(keys)]
    for index, (number, line) in enumerate(zip(lines.numbers, lines.texts)):
        if index % BLOCK == 0:
            yield lines.progress(index)
        with at(f"line {number}"):
            rows = [_row(record, keys) for record in _records(line, axes)]
        if rows:
            rows, header = header + rows, []
        elif not ONLY_BRACKETS.fullmatch(line):
            rows = [line]
        texts += rows
        numbers += [number] * len(rows)
    return Lines(texts, numbers, separator="\t")


def _records(line: str, axes: set[str]) -> list[Record]:
    """The records of a line. A title has none; any other line must be all whole records."""
    if COMMENT.match(line):
        return []
    parts, rest = _split(line)
    records = [_record(part) for part in parts]
    mentions = Counter(key.lower() for key in KEY.findall(uncommented(line)))
    refuse_ellipsis(rest)
    if not (axes & mentions.keys() or holds_pair(line)):
        return []
    are_whole = all(record.get(axis) for record in records for axis in axes)
    if not are_whole or holds_pair(rest) or any(mentions[axis] > len(records) for axis in axes):
        example = " ".join(f"{axis}=…" for axis in sorted(axes))
        raise InputError(
            f"expected one {example} on the line or in each bracket, not {quoted(line.strip())}"
        )
    return records


def _split(line: str) -> tuple[list[str], str]:
    """The text of each record, and the rest. Records are the innermost brackets, or the line."""
    line = without_scalars(uncommented(line))
    groups = GROUP.findall(line)
    if any(len(KEY.findall(group)) >= 2 for group in groups):
        return groups, GROUP.sub("()", line)
    return [line], KEY.split(line, maxsplit=1)[0]


def _record(part: str) -> Record:
    """Each key, in lower case, with all that stands between it and the next.

    >>> _record("Oak 7: X = 1,5; Y = 2")
    {'x': '1,5', 'y': '2'}
    """
    _, *pieces = KEY.split(part)
    return {key.lower(): value.strip(PADDING) for key, value in zip(pieces[::2], pieces[1::2])}


def _is_point(record: Record) -> bool:
    values = list(record.values())
    pairs = named_pairs(list(record)) if len(record) <= WIDEST else []
    return any(is_number(values[x]) and is_number(values[y]) for x, y in pairs)


def _row(record: Record, keys: list[str]) -> str:
    """The values, in quotes so that no row can pass for a comment."""
    values = (record.get(key, "").replace('"', "'").replace("\t", " ") for key in keys)
    return "\t".join(f'"{value}"' for value in values)
