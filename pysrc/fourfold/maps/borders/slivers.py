"""A guess at a border must never be what costs the map another color."""

from bisect import insort

import numpy as np

from fourfold.core import Progress, Search, Solved, limits
from fourfold.geometry.graphs import graph_of
from fourfold.maps.borders.arrays import Keys, pairs_of
from fourfold.maps.solve import repair, search_coloring
from fourfold.maps.solve.pace import race, relabeled

WEIGHING = Progress("Weighing doubtful borders")
PATIENCE = 50  # beats, to mend the colors around one guess
FAILURES = 40  # after which a guess is kept only if the colors fit as they are


def affordable(count: int, certain: Keys, guesses: Keys) -> Search[Keys]:
    """The guesses, taken in order, that leave four colors enough, or as many as the rest needs."""
    if not len(guesses):
        return guesses
    graph = graph_of(count, pairs_of(certain))
    outcome = yield from relabeled(search_coloring(graph), WEIGHING)
    coloring = outcome.answer if isinstance(outcome, Solved) else getattr(outcome, "best", None)
    if not coloring or coloring.color_count > limits.COLORS:
        return guesses
    colors, palette = list(coloring.colors), max(4, coloring.color_count)
    kept, failures = np.ones(len(guesses), dtype=np.bool_), 0
    for n, (one, other) in enumerate(pairs_of(guesses).tolist()):
        insort(graph[one], other)
        insort(graph[other], one)
        if colors[one] == colors[other] and failures < FAILURES:
            mending = race(repair(graph, colors, [one], palette=palette), beats=PATIENCE)
            failures += not (yield from relabeled(mending, WEIGHING))
            yield WEIGHING
        if colors[one] == colors[other]:
            kept[n] = False
            graph[one].remove(other)
            graph[other].remove(one)
    return guesses[kept]
