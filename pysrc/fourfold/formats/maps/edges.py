"""Edge lists: two names to a row, for two regions that border or two exams that clash."""

import re
import unicodedata
from array import array
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from fourfold.core import InputError, Progress, Search, limits
from fourfold.core.errors import quoted
from fourfold.core.words import counted
from fourfold.formats.maps.layer import READING, UNPRINTABLE, Layer, check_count, graph_layer
from fourfold.formats.points.columns import named_pairs
from fourfold.formats.points.dialect import SAMPLE, holds_pair, numbers_in
from fourfold.formats.points.lines import BLOCK
from fourfold.formats.points.rows import Row, Rows
from fourfold.formats.points.spelling import is_number
from fourfold.formats.points.structured import is_json
from fourfold.formats.text import require_few_lines
from fourfold.geometry.graphs import graph_of
from fourfold.geometry.outlines import Indices

ENDS = (("source", "target"), ("from", "to"))
ENDINGS = (".edges", ".edgelist")
ATTRIBUTES = re.compile(r" \{(?:'.*)?\}$", re.MULTILINE)  # as NetworkX ends each row
PEEK = 100_000  # characters


class Columns(NamedTuple):
    """Which two columns hold the names, how many there are, and how many rows lie above."""

    ends: tuple[int, int]
    width: int
    titles: int
    has_header: bool = False


def is_edge_list(name: str, text: str) -> bool:
    """Whether a file is surely one, where it might be points. Bare pairs of numbers are points.

    >>> [is_edge_list("a.txt", text) for text in ("art,math", "from to\\n1 2", "1 2", "x=1 y=2")]
    [True, True, False, False]
    """
    if name.lower().endswith(ENDINGS) or ATTRIBUTES.search(opening := text[:PEEK]):
        return True
    rows = [] if is_json(opening) else list(islice(Rows(opening), SAMPLE))
    if any(named_pairs(row.cells) or "=" in row.text for row in rows):
        return False
    are_words = (len(row.cells) > 1 and not _may_be_point(row) for row in rows)
    return any(_named_ends(row) for row in rows) or 2 * sum(are_words) > len(rows)


def _may_be_point(row: Row) -> bool:
    """Names may end in numbers, as "CS 101" does, but seldom in two."""
    return numbers_in(row.cells) >= 2 or holds_pair(row.text)


def read_edges(text: str) -> Search[Layer]:
    """The layer of a graph, whose nodes are numbered as they first appear."""
    require_few_lines(text, limits.EDGE_LINES)
    table = Rows(ATTRIBUTES.sub("", text))
    sample = list(islice(table, SAMPLE))
    columns = _columns(sample)
    above = columns.titles + columns.has_header
    _refuse_points(sample[columns.titles : above], sample[above:], columns)
    nodes: dict[str, int] = {}
    ends = array("i")
    for index, row in enumerate(islice(table, above, None)):
        if index % BLOCK == 0:
            yield Progress(READING, row.number / len(table.lines.texts))
        edge = [nodes.setdefault(name, len(nodes)) for name in _names(row, columns)]
        if len(edge) == 2:
            ends.extend(edge)
        if len(nodes) > limits.REGIONS:
            break
    check_count(len(nodes))
    names, edges = tuple(nodes), np.array(ends, dtype=np.intp).reshape(-1, 2)
    notes = _skipped(table, sample, columns, edges) + _doubts(sample[above:], columns, edges)
    return graph_layer(names, graph_of(len(names), edges), notes + _lookalikes(names))


def _columns(sample: Sequence[Row]) -> Columns:
    """The columns that a header names, or else the first two."""
    for index, row in enumerate(sample):
        if ends := _named_ends(row):
            return Columns(ends, len(row.cells), index, has_header=True)
    width = 3 if _has_weights(sample[len(sample) // 2 :]) else 2
    fits = (len(row.cells) == width or _may_be_point(row) for row in sample)
    titles = next((index for index, fit in enumerate(fits) if fit), None)
    if titles is None:
        raise _refusal(sample[0]) if sample else InputError("the file holds only comments")
    first, *below = sample[titles:]
    are_numbers = bool(below) and all(all(map(is_number, row.cells[:2])) for row in below)
    return Columns((0, 1), width, titles, are_numbers and not numbers_in(first.cells))


def _named_ends(row: Row) -> tuple[int, int] | None:
    titles = [cell.casefold() for cell in row.cells]
    named = (ends for ends in ENDS if {*ends} <= {*titles})
    return next(((titles.index(one), titles.index(other)) for one, other in named), None)


def _has_weights(rows: Sequence[Row]) -> bool:
    """Whether a third column holds numbers that cannot be names, or part of a grid."""
    is_numeric = all(len(row.cells) == 3 and is_number(row.cells[2]) for row in rows)
    return is_numeric and not all("".join(row.cells).isdecimal() for row in rows)


def _refuse_points(header: Sequence[Row], body: Sequence[Row], columns: Columns) -> None:
    """Coordinates go by their header, or by having decimals and never coming twice."""
    cells = [cell for row in body for cell in _names(row, columns)]
    is_named = any(named_pairs(row.cells) for row in header)
    is_scattered = not header and len({*cells}) == len(cells) and not "".join(cells).isdecimal()
    if cells and all(map(is_number, cells)) and (is_named or is_scattered):
        raise InputError(
            f"line {body[0].number}: these look like points: `fourfold map --sites` makes a map of"
            ' them; if they are names, put "source target" above them'
        )


def _names(row: Row, columns: Columns) -> list[str]:
    """The two names, or one if the cell beside it is empty: a node need have no edge."""
    cells = row.cells
    is_cut_short = len(cells) == 1 and row.text.strip() == cells[0]
    if len(cells) > columns.width or is_cut_short:
        raise _refusal(row)
    words = (UNPRINTABLE.sub(" ", cells[end]).split() for end in columns.ends if end < len(cells))
    return [unicodedata.normalize("NFC", " ".join(name)) for name in words if name]


def _refusal(row: Row) -> InputError:
    advice = '; to take two of more columns, head them "source" and "target"'
    return InputError(
        f"line {row.number}: expected two names, not {quoted(row.text.strip())}"
        + advice * (len(row.cells) > 2)
    )


def _skipped(table: Rows, sample: Sequence[Row], columns: Columns, edges: Indices) -> list[str]:
    titles = [row.number - 1 for row in sample[: columns.titles]]
    notes = table.lines.title_notes(titles, "edges") + table.lines.comment_notes()
    if columns.width > 2:
        one, other = (end + 1 for end in columns.ends)
        notes.append(f"Took the names from columns {one} and {other}, and left out the rest.")
    if loops := int((edges[:, 0] == edges[:, 1]).sum()):
        notes.append(f"Skipped {counted(loops, 'self-loop')}.")
    return notes


def _doubts(body: Sequence[Row], columns: Columns, edges: Indices) -> list[str]:
    """A note on a first row that may be a header of other words, or counts of nodes and edges."""
    if columns.has_header or len(edges) < 3:
        return []
    first = body[0]
    is_apart = edges[1:].min() > 1 and not numbers_in(first.cells)
    is_count = len(edges) > 5 and first.cells[1:] == [str(len(edges) - 1)]
    if not (is_apart or is_count):
        return []
    return [
        f"Took line {first.number}, {quoted(first.text.strip())}, as an edge. If it is a header,"
        ' make it "source" and "target".'
    ]


def _lookalikes(names: Sequence[str]) -> list[str]:
    """A note on the first two names that may be one, typed in two ways."""
    seen: dict[str, str] = {}
    for name in names:
        likeness = unicodedata.normalize("NFKC", name).casefold().removesuffix(".0").strip(".")
        likeness = likeness.replace("’", "'")
        if (other := seen.setdefault(likeness, name)) != name:
            both = f"{quoted(other)} and {quoted(name)}"
            return [f"Took {both} as two nodes. If they are one, spell them alike."]
    return []
