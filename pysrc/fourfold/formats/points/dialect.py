"""The dialect of a table, judged from its opening lines: separator, titles, count and header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from fourfold.core import InputError
from fourfold.core.errors import quoted
from fourfold.formats.points.columns import UNIT, choose_columns, named_pairs
from fourfold.formats.points.lines import BLANKS, COMMENT, SEPARATORS, Lines, cells_of
from fourfold.formats.points.spelling import SYSTEM, is_geometry, is_number

SAMPLE = 200  # lines
WIDEST = 2_000  # columns
DECLARED = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)
COUNT = re.compile(r"\s*(?:(?:n|count|points)\s*[=:]\s*)?(\d{1,9})(?: points)?[\s,;]*", re.I)
OPENS_AS_NUMBER = re.compile(r"""[\s,;|"'(\[{]*[-+]?(?:\.?\d|(?:nan|inf|n/?a|null)\b)""", re.I)
UNITS = re.compile(rf"{UNIT.pattern}|[-°]|[ckmµn]?m|ft|px|deg(?:rees)?|met(?:er|re)s|feet")
TWO_NUMBERS = re.compile(
    r"""(?<![\w.:/+-])[-+]?\.?\d[\d.]*+(?:e[-+]?\d++)?[\s,;|"']++[-+]?\.?\d[\d.]*+(?![:/-]\d)""",
    re.IGNORECASE,
)
DATE = re.compile(r"\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)\w*+\.? \d\d?, \d{4}", re.I)
RULE = re.compile(r"[-=_+|:\s]*[-=_]{3}[-=_+|:\s]*+")


@dataclass
class Dialect:
    """Positions are indices into `Lines`. `numeric` lists the columns seen to hold numbers."""

    separator: str
    start: int = 0
    width: int = 2
    header: list[str] = field(default_factory=list)
    header_at: int | None = None
    numeric: list[int] = field(default_factory=list)
    geometries: list[int] = field(default_factory=list)
    titles: list[int] = field(default_factory=list)
    count: tuple[int, int] | None = None  # its position, and the number of points it promises

    def choose(self, wanted: Sequence[str] | None) -> tuple[int, int]:
        """The columns of x and y."""
        return choose_columns(self.header, self.width, self.numeric, wanted, self.geometries)


def dialect_of(lines: Lines) -> Dialect:
    """How the table is written. There must be a filled line."""
    sample = {index: lines.texts[index] for index in islice(lines.filled(), SAMPLE)}
    first = next(iter(sample))
    if declared := DECLARED.fullmatch(sample[first]):
        del sample[first]
    dialect = Dialect(
        lines.separator or (declared[1] if declared else _separator(list(sample.values())))
    )
    rows = {index: cells_of(line, dialect.separator) for index, line in sample.items()}
    for index, cells in rows.items():
        if len(cells) > WIDEST:
            raise InputError(f"line {lines.numbers[index]}: over {WIDEST:,} cells are in one row")
    widths = Counter(len(cells) for cells in rows.values() if numbers_in(cells) >= 2)
    dialect.width = widths.most_common(1)[0][0] if widths else 2
    dialect.start = _first_row(lines, rows, dialect.width)
    body = [cells for index, cells in rows.items() if index >= dialect.start]
    _read_opening(lines, [index for index in sample if index < dialect.start], body, dialect)
    _measure(body, dialect)
    while _is_row_without_numbers(lines, dialect.start - 1, dialect):
        dialect.start -= 1
    dialect.titles = [index for index in dialect.titles if index < dialect.start]
    return dialect


def holds_pair(line: str) -> bool:
    """Whether two numbers stand side by side, other than in a date.

    >>> holds_pair("A = (10, 20)"), holds_pair("Plot 7, May 3, 2024")
    (True, False)
    """
    return TWO_NUMBERS.search(DATE.sub("", line)) is not None


def numbers_in(cells: list[str]) -> int:
    """How many numbers the cells hold. A geometry counts as two."""
    return sum(is_number(cell) or 2 * is_geometry(cell) for cell in cells[:WIDEST])


def _separator(sample: list[str]) -> str:
    """The separator that most lines vote for."""
    votes = Counter(filter(None, map(_vote, sample)))
    if not votes:
        return next((gap for gap in SEPARATORS if gap in "".join(sample)), BLANKS)
    separator = max(SEPARATORS, key=votes.__getitem__)
    only_aligns = separator == "\t" and all(len(cells_of(line, BLANKS)) <= 2 for line in sample)
    return BLANKS if only_aligns else separator


def _vote(line: str) -> str | None:
    """The separator that finds two numbers in the line. Commas and blanks go by their share."""
    line, shares = re.sub(SYSTEM, "", line), {}
    for separator in SEPARATORS:
        cells = cells_of(line, separator)
        if (numbers := numbers_in(cells)) >= 2:
            if separator not in (",", BLANKS) and len(cells) > 1:
                return separator
            shares[separator] = numbers / len(cells) if len(cells) > 1 else 0
    return max(shares, key=shares.__getitem__, default=None)


def _first_row(lines: Lines, rows: dict[int, list[str]], width: int) -> int:
    """Where the data begins. A line that may be a damaged row is data, and is refused later."""
    doubtful, counted = None, False
    for index, cells in rows.items():
        line, numbers = lines.texts[index], numbers_in(cells)
        if not counted and COUNT.fullmatch(line):
            counted = True
            continue
        if index == min(rows) and (_is_numbered_header(cells) or _heads_floats(lines, rows)):
            continue
        if numbers >= 2 and (len(cells) == width or 2 * numbers > len(cells)):
            return index if doubtful is None else doubtful
        if not numbers and named_pairs(cells) and len(cells) >= width:
            return _after_header(lines, rows, index)
        stands_apart = line[:1].isalpha() and lines.texts[index + 1 : index + 2] == [""]
        is_like_row = numbers and len(cells) <= width and not stands_apart
        if doubtful is None and (is_like_row or OPENS_AS_NUMBER.match(line)):
            doubtful = index
    uncounted = (index for index in rows if not COUNT.fullmatch(lines.texts[index]))
    return next(uncounted, len(lines.texts)) if doubtful is None else doubtful


def _after_header(lines: Lines, rows: dict[int, list[str]], header: int) -> int:
    """The first line below a header that is not a rule, a row of units or a better header."""
    for index, cells in rows.items():
        is_units = all(UNITS.fullmatch(cell) for cell in cells if cell)
        is_header = not numbers_in(cells) and named_pairs(cells)
        if index > header and not (is_units or is_header or RULE.fullmatch(lines.texts[index])):
            return index
    return max(rows) + 1


def _is_numbered_header(cells: list[str]) -> bool:
    """Whether this is the header that pandas gives to unnamed columns."""
    return len(cells) > 2 and cells == ["", *map(str, range(len(cells) - 1))]


def _heads_floats(lines: Lines, rows: dict[int, list[str]]) -> bool:
    """Whether the first row is pandas' `0,1` over floats, which it never writes without a mark."""
    first, *below = rows.values()
    are_floats = all(re.search(r"[.,e]", cell) for cells in below for cell in cells)
    is_numbered = first == ["0", "1"] and BLANKS not in lines.texts[min(rows)]
    return is_numbered and len(below) > 1 and are_floats


def _read_opening(
    lines: Lines, opening: list[int], body: list[list[str]], dialect: Dialect
) -> None:
    """Sort the lines above the data into a header, a count and titles."""
    above = {index: _names(lines.texts[index], dialect) for index in opening}
    if opening and _has_row_names(lines, opening[-1], above[opening[-1]], body, dialect):
        above[opening[-1]].insert(0, "")
    named = [index for index, names in above.items() if named_pairs(names)]
    fitting = [
        index
        for index, names in above.items()
        if len(names) == dialect.width and not RULE.fullmatch(lines.texts[index])
    ]
    header = max([index for index in named if index in fitting] or named or fitting, default=None)
    if header is not None and body and dialect.separator == BLANKS and header not in fitting:
        header = _unless_prose(header, above[header], lines)
    dialect.header_at = header
    dialect.header = _commented_header(lines, dialect) if header is None else above[header]
    for index in opening:
        if count := COUNT.fullmatch(lines.texts[index]):
            dialect.count = index, int(count[1])
        elif holds_pair(lines.texts[index]) and not _is_sure_header(above[index]):
            raise InputError(
                f"line {lines.numbers[index]}: {quoted(lines.texts[index].strip())} looks like a"
                " point, but not like the rows below it; correct it, or start a title with #"
            )
        elif index != header:
            dialect.titles.append(index)
    opens_quoted = "".join(lines.texts[dialect.start : dialect.start + 1]).startswith('"')
    if opens_quoted and dialect.header and len(dialect.header) == dialect.width - 1:
        dialect.header.insert(0, "")  # R gives its row names no header


def _is_sure_header(names: list[str]) -> bool:
    is_numbered = names == ["0", "1"] or _is_numbered_header(names)
    return is_numbered or (not numbers_in(names) and bool(named_pairs(names)))


def _has_row_names(
    lines: Lines, header: int, names: list[str], body: list[list[str]], dialect: Dialect
) -> bool:
    """Whether the header is one name short because R and pandas give none to the row names."""
    if not body or len(names) < 2 or len(names) != dialect.width - 1:
        return False
    above, below = lines.texts[header], lines.texts[dialect.start]
    is_aligned = above.startswith(" ") and len(above) == len(below) and not below.startswith(" ")
    firsts = [cells[0] for cells in body if cells]
    counts_up = any(firsts == [str(n + one) for n in range(len(firsts))] for one in (0, 1))
    are_names = (counts_up and len(firsts) > 1) or not numbers_in(firsts)
    pairs = named_pairs(names)
    fits = all(numbers_in(body[0][column + 1 : column + 2]) for pair in pairs for column in pair)
    return fits and (is_aligned or (are_names and bool(pairs)))


def _unless_prose(header: int, names: list[str], lines: Lines) -> int | None:
    """A line with x and y among too many words is a title, unless it has y first."""
    x, y = named_pairs(names)[0]
    if len(names) == 2 or all(len(name) == 1 for name in names):
        return header
    if y < x:
        raise InputError(
            f"line {lines.numbers[header]}: {quoted(lines.texts[header])} does not match the"
            " columns below it; give each a name of one word"
        )
    return None


def _names(line: str, dialect: Dialect) -> list[str]:
    """The line as a header, which people do not always separate as they do the rows."""
    if COUNT.fullmatch(line):
        return []
    splits = [cells_of(line, gap) for gap in (dialect.separator, *SEPARATORS)]
    splits += [cells_of(UNIT.sub("", line), BLANKS), re.split(r"\s{2,}", line.strip())]
    splits = [names for names in splits if len(names) <= WIDEST]
    named = (names for names in splits if len(names) == dialect.width and named_pairs(names))
    return next(named, splits[0])


def _commented_header(lines: Lines, dialect: Dialect) -> list[str]:
    """A comment above the data that names every column, as numpy.savetxt writes one."""
    for line in reversed(lines.texts[: dialect.start][-SAMPLE:]):
        if COMMENT.match(line):
            names = _names(line.lstrip("#%/ \t"), dialect)
            if len(names) == dialect.width and named_pairs(names):
                return names
    return []


def _is_row_without_numbers(lines: Lines, index: int, dialect: Dialect) -> bool:
    """Whether the line lies below the header and has every cell, but no position."""
    if dialect.header_at is None or index <= dialect.header_at or dialect.separator == BLANKS:
        return False
    line, positions = lines.texts[index], {*dialect.numeric, *dialect.geometries}
    filled = {column for column, cell in enumerate(cells_of(line, dialect.separator)) if cell}
    is_whole = line.count(dialect.separator) == dialect.width - 1
    return is_whole and bool(positions) and not filled & positions


def _measure(rows: list[list[str]], dialect: Dialect) -> None:
    """Settle the width, which must take in columns of text that are mostly empty."""
    if dialect.header:
        dialect.width = max(2, len(dialect.header))
    elif dialect.separator != BLANKS or dialect.width > 2:
        labelled = (row for row in rows if not numbers_in(row[dialect.width :]))
        dialect.width = max(dialect.width, max(map(len, labelled), default=0))
    for column in range(dialect.width):
        cells = [row[column] for row in rows if column < len(row)]
        if any(map(is_number, cells)):
            dialect.numeric.append(column)
        if any(map(is_geometry, cells)):
            dialect.geometries.append(column)
