"""Graphs for the coloring tests, and a brute force to judge by."""

from itertools import combinations, pairwise
from random import Random

from fourfold.geometry.graphs import graph_of
from fourfold.maps.solve import BLANK


def borders_of(graph):
    return [(a, b) for a, others in enumerate(graph) for b in others if a < b]


def complete(count):
    return graph_of(count, list(combinations(range(count), 2)))


def ring(count):
    return graph_of(count, [(i, (i + 1) % count) for i in range(count)])


def wheel(spokes):
    return graph_of(spokes + 1, borders_of(ring(spokes)) + [(i, spokes) for i in range(spokes)])


def mycielski(graph):
    """A graph that needs one more color than this one, and has no new triangle."""
    n, borders = len(graph), borders_of(graph)
    shadows = [(a, n + b) for a in range(n) for b in graph[a]]
    return graph_of(2 * n + 1, borders + shadows + [(n + a, 2 * n) for a in range(n)])


def random_graph(rng, count, density):
    pairs = combinations(range(count), 2)
    return graph_of(count, [pair for pair in pairs if rng.random() < density])


def hidden_colors(rng, count, colors, borders):
    """A random graph that is built around a coloring, with a clique that needs all its colors."""
    pairs = [(a, b) for a, b in combinations(range(count), 2) if (b - a) % colors]
    return graph_of(count, [*combinations(range(colors), 2), *rng.sample(pairs, borders)])


def planar_map(side, seed=0):
    """A square grid with a random diagonal in each cell."""
    rng, borders = Random(seed), []
    for y in range(side - 1):
        for x in range(side - 1):
            a, b, c, d = (side * y + x + step for step in (0, 1, side + 1, side))
            borders += [(a, b), (b, c), (c, d), (d, a), rng.choice([(a, c), (b, d)])]
    return graph_of(side * side, borders)


def random_pins(rng, graph, colors, count):
    """Up to so many pins, no two of them on neighbors with one color."""
    pins = {}
    for region in rng.sample(range(len(graph)), min(count, len(graph))):
        color = rng.randrange(colors)
        if all(pins.get(other) != color for other in graph[region]):
            pins[region] = color
    return pins


def can_color(graph, palette, pins=None, regions=None):
    """Whether the pins extend to these regions (by default all), by trying everything."""
    pins = pins or {}
    colors = [pins.get(region, BLANK) for region in range(len(graph))]
    if any(colors[a] == colors[b] != BLANK for a, b in borders_of(graph)):
        return False

    def extend(blank):
        if not blank:
            return True
        region = blank[0]
        for color in palette:
            if all(colors[other] != color for other in graph[region]):
                colors[region] = color
                if extend(blank[1:]):
                    return True
        colors[region] = BLANK
        return False

    return extend([r for r in (range(len(graph)) if regions is None else regions) if r not in pins])


def palette_with(pins, size):
    pinned = sorted(set(pins.values()))
    return pinned + [100 + i for i in range(size - len(pinned))]


def fewest_colors(graph, pins):
    size = len(set(pins.values()))
    while not can_color(graph, palette_with(pins, size), pins):
        size += 1
    return size


def assert_too_few(graph, witness, size, pins):
    """The witness is what it says it is, and shows that `size` colors cannot do."""
    regions = witness.regions
    assert len(set(regions)) == len(regions)
    assert witness.reason.endswith(".")
    if witness.kind == "clique":
        assert len(regions) > size
        assert all(b in graph[a] for a, b in combinations(regions, 2))
    elif witness.kind == "odd cycle":
        assert size <= 2
        assert_odd_ring(graph, regions)
    elif witness.kind == "odd wheel":
        assert size <= 3
        assert set(regions[1:]) <= set(graph[regions[0]])
        assert_odd_ring(graph, regions[1:])
    elif witness.kind == "search":
        assert not can_color(graph, range(size), regions=regions)
    else:
        blamed = {region: pins[region] for region in regions}
        palette = palette_with(blamed, size)
        assert len(palette) > size or not can_color(graph, palette, blamed)


def assert_odd_ring(graph, regions):
    assert len(regions) % 2 == 1
    assert all(b in graph[a] for a, b in pairwise([*regions, regions[0]]))


def record(search):
    """Everything a search yields, and its outcome."""
    events = []
    try:
        while True:
            events.append(next(search))
    except StopIteration as end:
        return events, end.value
