"""Pairs in brackets, as programs print them: `points = np.array([[1, 2], [3, 4]])`."""

import re

from fourfold.core import InputError, Search
from fourfold.core.errors import quoted
from fourfold.formats.points.lines import BLOCK, Lines, uncommented

NAME = r"(?<![\w.])[A-Za-z_][\w.]*+"
ASSIGNMENT = re.compile(r"\s*+[A-Za-z_][^=<]*+(?:=|<-)(?=\s*+[(\[{]\s*+(?:[(\[{]|$))")
CALLER = re.compile(rf"{NAME} ?(?=[(\[{{])")
KEYWORD = re.compile(r"\b(?:dtype|shape|device|grad_fn|requires_grad)=(?:\([\d, ]*+\)|[^,()]*+)")
SCALAR = re.compile(r"\b(?:np|numpy)\.(?:float|u?int)\d++\(([^()]*+)\)")
PAIR = re.compile(r"[(\[{]\s*+([-+.\d][^()\[\]{}]*+)[)\]}]")
PAIRS = re.compile(rf"(?:[\s(\[{{]*?{PAIR.pattern}[\s,;.)\]}}]*+)++")
DAMAGED = re.compile(r"\s*+[(\[{](?:\s*+[(\[{]|.*(?:\b(?:nan|inf|None|NA|null)\b|, *+[-+.\d]))")
ONLY_BRACKETS = re.compile(r"[\s()\[\]{},;.]*")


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
