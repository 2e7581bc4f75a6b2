"""From text to lines, and from a line to its cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from fourfold.core import Progress
from fourfold.core.errors import quoted
from fourfold.core.words import counted
from fourfold.formats.points.spelling import POINT
from fourfold.formats.text import split_lines

READING = "Reading the points"
BLOCK = 8_192  # lines read between two signs of life
BLANKS = " "
SEPARATORS = ("\t", ";", "|", ",", BLANKS)
LOOKALIKES = {"−": "-"} | dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " ")
INVISIBLE = dict.fromkeys("\ufeff\u200b\u200e\u200f", "")
DASH_AS_MINUS = re.compile(
    r"""– (?=[.,]?\d)                    # before a number,
        (?: (?<!\w–) | (?<=\d[eE]–) )    # as in –5 or 1e–5, but not in 1990–1999""",
    re.VERBOSE,
)

COMMENT_MARKS = ("#", "%", "//", "```")
QUOTED = r'"(?:[^"]++|"")*+"'  # text in quotes, where "" stands for one quote
SPREADSHEET_ERROR = r"\#(?:N/A|NV\b|[A-Z/0]+[!?]|\#+\s*[,;\t])"  # #N/A, #DIV/0!, or ### if narrow
COMMENT = re.compile(
    rf"""\s* (?: (?!{SPREADSHEET_ERROR}) \#
               | % | // | ```
               | (?="\#\ ) {QUOTED} \D*+ $    # a comment that a spreadsheet has put in quotes
             )""",
    re.VERBOSE,
)
# A comment after a point. One with a quote in it may be the middle of a quoted cell.
LAST_COMMENT = re.compile(
    r"""(?: (?<=[\d.)\]}])                            # after a number or a bracket: 1 2 # oak
          | (?<=[)\]}][,;]) (?=\ +(?:\#|//)\ )        # or an item of a list: (1, 2), # oak
        )
        (?: \s*\# | \s+// | \s+%\s )                  # the mark, but not that of 50%
        [^"]*$""",
    re.VERBOSE,
)
REMARK = re.compile(r' \# [^"]*$')  # among words it takes both blanks, as "Pier #2" is a name
EMPTY = re.compile(r'(?:[\s,;|]|"")*+')  # nothing but separators and empty cells
QUOTED_CELL = re.compile(rf"(?<![^,;\t\n]){QUOTED}(?![^,;\t\n])")  # from one separator to the next
WORD = re.compile(rf"(?:{QUOTED}|{POINT.pattern})(?!\S)|\S+")  # "Old oak" and POINT (1 2) are one


@dataclass(frozen=True)
class Lines:
    """Each line's text and its number in the file. A line of several pairs counts as several."""

    texts: list[str]
    numbers: Sequence[int]
    separator: str | None = None  # if it is known already

    def filled(self, start: int = 0, stop: int | None = None) -> Iterator[int]:
        """The indices of the lines that are neither empty nor comments."""
        indices = range(len(self.texts))[start:stop]
        return (index for index in indices if is_filled(self.texts[index]))

    def progress(self, index: int) -> Progress:
        """How far reading has come, at this line."""
        return Progress(READING, index / len(self.texts))

    def comment_notes(self) -> list[str]:
        """A note on how many lines are comments, if any are."""
        comments = sum(map(bool, map(COMMENT.match, self.texts)))
        return [f"Skipped {counted(comments, 'comment line')}."] if comments else []

    def title_notes(self, titles: Sequence[int], body: str) -> list[str]:
        """Notes on the lines at these indices, which stand above the `body` and were skipped."""
        told = ((self.numbers[index], self.texts[index].strip()) for index in titles[:3])
        notes = [f"Skipped line {number}: {quoted(text)}." for number, text in told]
        if len(titles) > 3:
            notes.append(f"Skipped {counted(len(titles) - 3, 'more line')} above the {body}.")
        return notes

    def opening(self) -> Iterator[str]:
        """The first few filled lines."""
        return (self.texts[index] for index in islice(self.filled(), 20))


def is_filled(line: str) -> bool:
    return not (COMMENT.match(line) or EMPTY.fullmatch(line))


def made_plain(text: str) -> str:
    """The text with plain blanks and minus signs, and without invisible marks."""
    if not text.isascii():
        for odd, plain in (LOOKALIKES | INVISIBLE).items():
            text = text.replace(odd, plain)
        text = DASH_AS_MINUS.sub("-", text)
    return text


def lines_of(text: str) -> Lines:
    """The lines, with odd characters made plain."""
    text = made_plain(text)
    texts = split_lines(text)
    if '"' in text and any(line.count('"') % 2 for line in texts):
        texts = _with_cells_rejoined(text)
    return Lines(texts, range(1, len(texts) + 1))


def _with_cells_rejoined(text: str) -> list[str]:
    """The lines, where a quoted cell may hold line breaks. Empty lines keep the numbering."""
    texts = []
    for line in QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", "\r"), text).split("\n"):
        texts += [line.replace("\r", " "), *[""] * line.count("\r")]
    return texts


def uncommented(line: str) -> str:
    return LAST_COMMENT.sub("", line) if "#" in line or "/" in line or "%" in line else line


def cells_of(line: str, separator: str) -> list[str]:
    """The cells of a line, without their quotes or the empty ones at its end.

    >>> cells_of('"Oak, old", 1, 2,', ",")
    ['Oak, old', '1', '2']
    """
    return _cut(uncommented(line), separator)


def worded_cells(line: str, separator: str) -> list[str]:
    """The same, for a line whose cells may be names.

    >>> worded_cells("Pier 4 #2;#ff0000 # red", ";")
    ['Pier 4 #2', '#ff0000']
    """
    return _cut(REMARK.sub("", line) if "#" in line else line, separator)


def separator_of(sample: Sequence[str]) -> str:
    """The first separator that half of the lines have, outside quotes and remarks."""
    bare = [REMARK.sub("", re.sub(QUOTED, "", line)) for line in sample]
    common = (gap for gap in SEPARATORS if 2 * sum(gap in line for line in bare) >= len(bare))
    return next(common, BLANKS)


def _cut(line: str, separator: str) -> list[str]:
    if '"' not in line and "POINT" not in line:
        cells = line.split(None if separator == BLANKS else separator)
    elif separator == BLANKS:
        cells = [word[0] for word in WORD.finditer(line)]
    else:
        gap = re.escape(separator)  # each cell is quoted, or else runs up to the next gap
        cells = re.findall(rf"( *{QUOTED} *|[^{gap}]*){gap}", line + separator)
    cells = [_unquoted(cell.strip()) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def has_stray_quote(text: str, separator: str) -> bool:
    """Whether some quote does not enclose a whole cell."""
    in_cell = r"\S" if separator == BLANKS else rf"[^{re.escape(separator)}\n]"
    opens, closes = rf'"(?<!{in_cell}")', rf'"(?!{in_cell})'  # none of the cell lies outside
    return '"' in text and '"' in re.sub(rf'{opens}(?:[^"\n]++|"")*+{closes}', "", text)


def _unquoted(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "\"'":
        return cell[1:-1].replace('""', '"').strip()
    return cell
