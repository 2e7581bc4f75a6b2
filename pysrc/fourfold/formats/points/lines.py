"""From text to lines, and from a line to its cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from fourfold.formats.text import split_lines

BLANKS = " "
SEPARATORS = ("\t", ";", "|", ",", BLANKS)
LOOKALIKES = dict.fromkeys("−–", "-") | dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " ")
INVISIBLE = dict.fromkeys("\ufeff\u200b\u200e\u200f", "")

COMMENT_MARKS = ("#", "%", "//", "```")
COMMENT = re.compile(
    r'\s*(?:#(?!N/A|NV\b|[A-Z/0]+[!?]|#+\s*[,;\t])|%|//|```|"# )'
)  # #N/A is a cell
LAST_COMMENT = re.compile(r'(?<=[\d.)\]])(?:\s*#|\s+//|\s+%\s)[^"]*$')
EMPTY = re.compile(r'(?:[\s,;|]|"")*+')
QUOTED = r'"(?:[^"]++|"")*+"'
QUOTED_CELL = re.compile(rf"(?<![^,;\t\n]){QUOTED}(?![^,;\t\n])")
WORD = re.compile(rf"{QUOTED}(?!\S)|\S+")
BRACKETED = r"[(\[{]\s*+([-+.\d][^()\[\]{}]*+)[)\]}]"
BRACKETS = re.compile(BRACKETED)
BRACKET_ROW = re.compile(rf"(?:[\s(\[{{]*?(?:[A-Za-z_]\w*+ ?)?{BRACKETED}[\s,;.)\]}}]*+)++")
ONLY_BRACKETS = re.compile(r"[\s()\[\]{},;.]*")


@dataclass(frozen=True)
class Lines:
    """Each line's text and its number in the file. A line of several pairs counts as several."""

    texts: list[str]
    numbers: Sequence[int]

    def filled(self, start: int = 0, stop: int | None = None) -> Iterator[int]:
        """The indices of the lines that are neither empty nor comments."""
        indices = range(len(self.texts))[start:stop]
        return (index for index in indices if is_filled(self.texts[index]))


def is_filled(line: str) -> bool:
    return not (COMMENT.match(line) or EMPTY.fullmatch(line))


def lines_of(text: str) -> Lines:
    """The lines, with odd characters made plain and pairs taken out of their brackets."""
    if not text.isascii():
        for odd, plain in (LOOKALIKES | INVISIBLE).items():
            text = text.replace(odd, plain)
    texts = split_lines(text)
    if '"' in text and any(line.count('"') % 2 for line in texts):
        texts = _with_cells_rejoined(text)
    lines = Lines(texts, range(1, len(texts) + 1))
    opening = (_uncommented(texts[index]) for index in islice(lines.filled(), 20))
    return _unbracketed(texts) if any(map(BRACKET_ROW.fullmatch, opening)) else lines


def _with_cells_rejoined(text: str) -> list[str]:
    """The lines, where a quoted cell may hold line breaks. Empty lines keep the numbering."""
    texts = []
    for line in QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", "\r"), text).split("\n"):
        texts += [line.replace("\r", " "), *[""] * line.count("\r")]
    return texts


def _unbracketed(lines: list[str]) -> Lines:
    texts, numbers = [], []
    for number, line in enumerate(lines, 1):
        bare = _uncommented(line)
        if BRACKET_ROW.fullmatch(bare):
            pairs = BRACKETS.findall(bare)
        else:
            pairs = [] if ONLY_BRACKETS.fullmatch(bare) else [line]
        texts += pairs
        numbers += [number] * len(pairs)
    return Lines(texts, numbers)


def _uncommented(line: str) -> str:
    return LAST_COMMENT.sub("", line) if "#" in line or "/" in line or "%" in line else line


def cells_of(line: str, separator: str) -> list[str]:
    """The cells of a line, without their quotes or the empty ones at its end.

    >>> cells_of('"Oak, old", 1, 2,', ",")
    ['Oak, old', '1', '2']
    """
    line = _uncommented(line)
    if '"' not in line:
        cells = line.split(None if separator == BLANKS else separator)
    elif separator == BLANKS:
        cells = WORD.findall(line)
    else:
        gap = re.escape(separator)
        cells = re.findall(rf"( *{QUOTED} *|[^{gap}]*){gap}", line + separator)
    cells = [_unquoted(cell.strip()) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def has_stray_quote(text: str, separator: str) -> bool:
    """Whether some quote does not enclose a whole cell."""
    inside = r"\S" if separator == BLANKS else rf"[^{re.escape(separator)}\n]"
    return '"' in text and '"' in re.sub(
        rf'"(?<!{inside}")(?:[^"\n]++|"")*+"(?!{inside})', "", text
    )


def _unquoted(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "\"'":
        return cell[1:-1].replace('""', '"').strip()
    return cell
