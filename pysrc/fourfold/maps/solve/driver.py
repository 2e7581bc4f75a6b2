"""The way in: check the arguments, and hand them to the chosen method."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from fourfold.core import InputError, Outcome, Search, choose, limits, whole_number
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve import backtracking, fewest
from fourfold.maps.solve.graph import Coloring, Pins
from fourfold.maps.solve.instance import Instance
from fourfold.maps.solve.proofs import impossible, neighboring_pins


class Method(NamedTuple):
    """A way to color a map, and what the page and the command call it."""

    title: str
    run: Callable[[Instance], Search[Outcome[Coloring]]]


DEFAULT_METHOD = "kempe"  # the only one that does not backtrack, and so never stalls
METHODS: Mapping[str, Method] = {
    DEFAULT_METHOD: Method("Kempe chains", fewest.color_with_swaps),
    "index": Method("Index order", backtracking.in_index_order),
    "most-neighbors": Method("Most neighbors first", backtracking.by_most_neighbors),
    "left-to-right": Method("Left to right", backtracking.from_the_left),
    "dsatur": Method("DSATUR: fewest colors left", backtracking.by_saturation),
}


def search_coloring(
    graph: Graph,
    *,
    colors: int | None = None,
    method: str = DEFAULT_METHOD,
    minimum: bool = False,
    pins: Pins | None = None,
    xs: Sequence[float] | None = None,
    seed: int = 0,
    trace: bool = False,
) -> Search[Outcome[Coloring]]:
    """Color a map in at most `colors` colors, or prove that it cannot be done.

    Without `colors` the answer has at most four. Where that is proved not to do it has more,
    as few as a short search finds. On a graph that is not planar the search for four may stop
    undecided, with the best coloring that it found. With `minimum` the answer has
    the fewest, and on the way `Progress.best` holds the best coloring and bound so far.

    `pins` maps regions to the colors they must have, and `xs` gives each region's x for
    "left-to-right". The backtracking methods always yield their steps, and the default
    does so with `trace`.

    >>> from fourfold.core import solve
    >>> triangle = [[1, 2], [0, 2], [0, 1]]
    >>> solve(search_coloring(triangle, pins={0: 2, 1: 0})).answer.colors
    (2, 0, 1)
    >>> solve(search_coloring(triangle, colors=2)).reason
    'These 3 regions all border each other, so they need 3 colors.'
    """
    chosen = choose(METHODS, method, "the method")
    if colors is not None:
        colors = whole_number(colors, "the number of colors", 1, limits.COLORS)
    if method == "left-to-right":
        xs = _checked_xs(graph, xs)
    pins = _checked_pins(graph, pins or {}, colors or limits.COLORS)
    instance = Instance(graph, colors, minimum, pins, xs, whole_number(seed, "the seed"), trace)
    return _start(chosen, instance)


def _start(method: Method, instance: Instance) -> Search[Outcome[Coloring]]:
    for region, color in instance.pins.items():
        for other in instance.graph[region]:
            if instance.pins.get(other) == color:
                return impossible(neighboring_pins(region, other))
    return (yield from method.run(instance))


def _checked_xs(graph: Graph, xs: Sequence[float] | None) -> list[float]:
    if xs is None:
        raise InputError("the method left-to-right needs a map whose regions have positions")
    if len(xs) != len(graph):
        raise InputError(f"expected one x for each region: {len(graph):,}, not {len(xs):,}")
    return list(xs)


def _checked_pins(graph: Graph, pins: Pins, colors: int) -> Pins:
    """The pins in the order of their regions, so that equal pins give equal answers."""
    if pins and not graph:
        raise InputError("the map has no region to pin")
    checked = {}
    for key, color in pins.items():
        region = whole_number(key, "a pinned region", 0, len(graph) - 1)
        checked[region] = whole_number(color, f"the color pinned to region {region}", 0, colors - 1)
    return dict(sorted(checked.items()))
