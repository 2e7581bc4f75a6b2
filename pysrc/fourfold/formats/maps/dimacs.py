"""DIMACS graphs: `c` comments, one `p edge VERTICES EDGES` line, and an `e A B` line an edge."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, Progress, Search, limits, whole_number
from fourfold.core.errors import quoted
from fourfold.core.words import counted
from fourfold.formats.maps.layer import READING, Layer, graph_layer
from fourfold.formats.maps.tilelist import integer
from fourfold.geometry.graphs import Graph, graph_of

LINES_AT_A_TIME = 4096
PROBLEMS = ("edge", "edges", "col", "graph")
IGNORED = ("c", "#", "%", "n", "d", "v", "x")  # comments; a vertex's weight or place; parameters
STATEMENT = re.compile(r"^[ \t]*+(?:p[ \t]+[a-z]+|e)[ \t]+\d+[ \t]+\d|^p edge\b", re.I | re.M)
BLOCK = re.compile(
    r"(?P<plain>(?:e [0-9]{1,9}+ [0-9]{1,9}+\n){50,20000}+)|.*\n|.+"
)  # or any one line
NEXT_STATEMENT = re.compile(r"(?<![\s,;])[\s,;]++(?=[ec](?!\S)|[#%])")


def is_dimacs(text: str) -> bool:
    """Whether the text has a `p` line or an `e` line. In an edge list, `c d` is an edge."""
    return STATEMENT.search(text) is not None


def read_dimacs(text: str) -> Search[Layer]:
    """The layer of a graph, whose vertex 1 is region 0."""
    count = promised = row = 0
    edges: list[tuple[int, int]] = []
    runs = []  # of plain lines, read at once
    for block in BLOCK.finditer(text):
        if block["plain"]:
            ends = np.fromstring(block["plain"].replace("e", ""), dtype=np.int64, sep=" ") - 1
            if ends.min() >= 0 and ends.max() < count:
                runs.append(ends.reshape(-1, 2))
                row += len(runs[-1])
                yield Progress(READING, block.end() / len(text))
                continue
        for line in block[0].removesuffix("\n").split("\n"):
            if (row := row + 1) % LINES_AT_A_TIME == 0:
                yield Progress(READING, block.end() / len(text))
            try:
                for kind, *words in _statements(line):
                    if kind == "e":
                        edges.append(_edge(words, count))
                    elif kind == "p" and not count:
                        count, promised = _problem(words)
                    else:
                        found = quoted(line.strip())
                        raise InputError(f'expected "e A B" or a comment, not {found}')
            except InputError as error:
                raise InputError(f"line {row}: {error}") from None
    if not count:
        raise InputError('the graph has no "p edge VERTICES EDGES" line')
    pairs = np.concatenate([*runs, np.array(edges, dtype=np.int64).reshape(-1, 2)])
    graph = graph_of(count, pairs)
    return graph_layer(range(1, count + 1), graph, _notes(pairs, graph, promised))


def _statements(line: str) -> Iterator[list[str]]:
    """The words of each statement, up to any comment.

    >>> list(_statements("e 1 2 e 2 3 c e 3 1"))
    [['e', '1', '2'], ['e', '2', '3']]
    """
    for words in map(str.split, NEXT_STATEMENT.split(line.strip().lower())):
        if not words or words[0] in IGNORED or words[0].startswith(IGNORED[:3]):
            return
        yield words


def _problem(words: list[str]) -> tuple[int, int]:
    if len(words) < 3 or words[0] not in PROBLEMS:
        raise InputError(f'expected "p edge VERTICES EDGES", not {quoted(" ".join(["p", *words]))}')
    count = whole_number(integer(words[1]), "the number of vertices", 1, limits.REGIONS)
    return count, whole_number(integer(words[2]), "the number of edges")


def _edge(words: list[str], count: int) -> tuple[int, int]:
    if not count:
        raise InputError('an edge comes before the "p edge VERTICES EDGES" line')
    if len(words) < 2:
        raise InputError("an edge needs two vertices")
    if len(words) > 3:  # a third is its weight
        raise InputError(f"an edge has two vertices, not {quoted(' '.join(words))}")
    return _vertex(words[0], count), _vertex(words[1], count)


def _vertex(word: str, count: int) -> int:
    number = integer(word)
    if isinstance(number, int) and 1 <= number <= count:
        return number - 1
    raise InputError(f"a vertex must be a whole number from 1 to {count:,}, not {quoted(number)}")


def _notes(edges: NDArray[np.int64], graph: Graph, promised: int) -> tuple[str, ...]:
    notes = []
    if loops := int((edges[:, 0] == edges[:, 1]).sum()):
        notes.append(f"Skipped {counted(loops, 'self-loop')}.")
    if promised not in (len(edges), sum(map(len, graph)) // 2):  # an edge may be listed twice
        doubt = ", so it may be cut off" if promised > len(edges) else ""
        listed = f"{counted(promised, 'edge')} but lists {len(edges):,}"
        notes.append(f"The file promises {listed}{doubt}.")
    return tuple(notes)
