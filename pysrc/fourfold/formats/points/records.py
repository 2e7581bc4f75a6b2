"""Points as programs print them, made into a table.

They are pairs in brackets, such as `points = np.array([[1, 2], [3, 4]])`, or rows that name
their own values, such as `x=1 y=2` or `{'x': 1, 'y': 2}`.
"""

import re
from collections import Counter
from typing import TypeAlias

from fourfold.core import InputError, Search
from fourfold.core.errors import quoted
from fourfold.core.words import at
from fourfold.formats.points.columns import named_pairs
from fourfold.formats.points.dialect import WIDEST, holds_pair
from fourfold.formats.points.lines import BLOCK, COMMENT, Lines, uncommented
from fourfold.formats.points.spelling import is_number

NAME = r"(?<![\w.])[A-Za-z_][\w.]*+"
ASSIGNMENT = re.compile(r"\s*+[A-Za-z_][^=<]*+(?:=|<-)(?=\s*+[(\[{]\s*+(?:[(\[{]|$))")
CALLER = re.compile(rf"{NAME} ?(?=[(\[{{])")
KEYWORD = re.compile(r"\b(?:dtype|shape|device|grad_fn|requires_grad)=(?:\([\d, ]*+\)|[^,()]*+)")
SCALAR = re.compile(r"\b(?:np|numpy)\.(?:float|u?int)\d++\(([^()]*+)\)")
PAIR = re.compile(r"[(\[{]\s*+([-+.\d][^()\[\]{}]*+)[)\]}]")
PAIRS = re.compile(rf"(?:[\s(\[{{]*?{PAIR.pattern}[\s,;.)\]}}]*+)++")
DAMAGED = re.compile(r"\s*+[(\[{](?:\s*+[(\[{]|.*(?:\b(?:nan|inf|None|NA|null)\b|, *+[-+.\d]))")
ONLY_BRACKETS = re.compile(r"[\s()\[\]{},;.]*")
Record: TypeAlias = dict[str, str]
KEY = re.compile(r"""(?<!\w)([^\W\d]\w*+)["']?\s*+[=:]""")
GROUP = re.compile(r"[(\[{]([^()\[\]{}]*+)[)\]}]")
PADDING = " \t,;|'\"()[]{}"


def unbracketed(lines: Lines) -> Search[Lines]:
    """A line for each pair, if the opening lines hold any in brackets."""
    if not any(PAIRS.fullmatch(_bare(line, may_assign=True)) for line in lines.opening()):
        return lines
    texts, numbers, has_begun = [], [], False
    for index, (number, line) in enumerate(zip(lines.numbers, lines.texts)):
        if index % BLOCK == 0:
            yield lines.progress(index)
        bare = _bare(line, may_assign=not has_begun)
        try:
            pairs = _pairs(bare, line)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        has_begun |= pairs not in ([], [line])
        texts += pairs
        numbers += [number] * len(pairs)
    return Lines(texts, numbers)


def _pairs(bare: str, line: str) -> list[str]:
    """The pairs in the brackets, or the line itself if it may be a title or a plain row."""
    if PAIRS.fullmatch(bare) or ONLY_BRACKETS.fullmatch(bare):
        refuse_ellipsis(bare)
        return PAIR.findall(bare)
    if DAMAGED.match(bare):
        raise InputError(f"expected pairs of numbers in brackets, not {quoted(line.strip())}")
    return [line]


def refuse_ellipsis(text: str) -> None:
    if "..." in text:
        raise InputError("'...' stands for points that were left out; save them all")


def without_scalars(line: str) -> str:
    """The line with `np.float64(1.5)` as `1.5`."""
    return SCALAR.sub(r"\1", line) if "np." in line or "numpy." in line else line


def _bare(line: str, may_assign: bool) -> str:
    """The line without the code around its brackets. Only one list may be assigned to a name."""
    line = CALLER.sub("", without_scalars(uncommented(line)))
    if "=" in line:
        line = KEYWORD.sub("", line)
    assignment = ASSIGNMENT.match(line) if may_assign else None
    return line[assignment.end() :] if assignment else line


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
