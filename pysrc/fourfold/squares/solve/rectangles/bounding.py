"""Branch and bound: split families of rectangles, and drop those that cannot beat the best."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fourfold.core import Progress, Search
from fourfold.geometry.numbers import Exact, unscaled
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.solve.rectangles.families import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    Families,
    Splitter,
    first_families,
    outer_sides,
)
from fourfold.squares.solve.rectangles.ranks import (
    EXACT_BATCH,
    Floats,
    Ranks,
    RankSpace,
    rank_points,
)
from fourfold.squares.solve.rectangles.staircases import best_spanning, facing

BATCH = 2**13  # families split between two yields


class Incumbent:
    """The `best` rectangle so far. Floats say what cannot beat it, and whole numbers what does.

    Whatever is estimated below `floor` is surely smaller.
    An estimate is an area as a share of the window's, and is within `slack` of the truth.
    """

    def __init__(self, space: RankSpace, window: Rectangle, rim: int) -> None:
        self._space, self._rim = space, rim
        self._rims = float(rim / window.width), float(rim / window.height)
        self._window_area = window.width * window.height
        self.slack = 4 * (space.x.error + space.y.error)
        # Of all that have no area, this comes first. Any that has some is at least one pixel.
        self.best = Rectangle(window.x, window.y, window.width, rim)
        self.floor = float(rim / self._window_area) - self.slack

    def estimates(self, left: Ranks, right: Ranks, bottom: Ranks, top: Ranks) -> Floats:
        """The areas between these lines."""
        x, y = self._space.x.offsets, self._space.y.offsets
        return (x[right] - x[left] - self._rims[0]) * (y[top] - y[bottom] - self._rims[1])

    def offer(self, cores: Families) -> None:
        """Keep the best of these empty rectangles, if it beats the incumbent."""
        (left, right), x_places = self._space.x.wholes(cores[[LEFT, RIGHT]])
        (bottom, top), y_places = self._space.y.wholes(cores[[BOTTOM, TOP]])
        widths, heights = right - left, top - bottom
        areas = (widths - self._rim * 10**x_places) * (heights - self._rim * 10**y_places)
        tied = np.flatnonzero(areas == areas.max()).tolist()
        first = min(tied, key=lambda i: (bottom[i], left[i], -widths[i]))
        x, width = (unscaled(values[first], x_places) for values in (left, widths))
        y, height = (unscaled(values[first], y_places) for values in (bottom, heights))
        self.best = min(self.best, Rectangle(x, y, width, height), key=self._standing)
        self.floor = max(self.floor, float(self._area(self.best) / self._window_area) - self.slack)

    def progress(self, done: float) -> Progress:
        best = self.best if self.best.height else None
        return Progress("Looking for the largest rectangle", min(done, 1.0), best)

    def _area(self, box: Rectangle) -> Exact:
        return (box.width - self._rim) * (box.height - self._rim)

    def _standing(self, box: Rectangle) -> tuple[Exact, ...]:
        return -self._area(box), box.y, box.x, -box.width


@dataclass
class Pile:
    """The families that wait at one stage, and the share of the search that they stand for."""

    families: Families
    share: float = 0.0

    def __len__(self) -> int:
        return int(self.families.shape[1])

    def add(self, families: Families, share: float) -> None:
        self.families = np.hstack([self.families, families])
        self.share += share

    def drop(self, count: int) -> float:
        """Remove the first so many families, and return their share."""
        share = self.share * (count / len(self))
        self.families = self.families[:, count:]
        self.share -= share
        return share


def search_rectangle(points: Points, window: Rectangle, rim: int = 0) -> Search[Rectangle]:
    """The largest rectangle in the window with no point strictly inside.

    Among equals it has the least y, then the least x, then the greatest width. With a rim
    of 1, all numbers must be whole, and the area is `(width - 1) * (height - 1)`; where
    that is always 0, the answer is the window's first strip of height 1.

    >>> from fourfold.geometry.points import as_points
    >>> from fourfold.core import finish
    >>> finish(search_rectangle(as_points([(3, 4), (8, 9)]), Rectangle(0, 0, 10, 10)))
    Rectangle(x=3, y=0, width=7, height=9)
    """
    space = yield from rank_points(points, window)
    incumbent, splitter = Incumbent(space, window, rim), Splitter(space)
    piles = [
        Pile(np.empty((4, 0), dtype=np.intp)) for _ in range(2 * space.x.last.bit_length() - 1)
    ]
    done = 0.0
    for stage in _schedule(space, piles):
        pile = piles[stage]
        if stage == 0:
            _settle(incumbent, pile.families[:, :EXACT_BATCH])
            done += pile.drop(min(len(pile), EXACT_BATCH))
        else:
            families, count = splitter.split(pile.families[:, :BATCH], stage)
            families = _promising(space, incumbent, families, stage - 1)
            families, stairs, on_top = facing(splitter, families, stage - 1)
            for cores in best_spanning(
                splitter, stairs, on_top, stage - 1, incumbent.estimates, incumbent.slack
            ):
                piles[0].add(_promising(space, incumbent, cores, 0), 0.0)
                yield incumbent.progress(done)
            if families.size:
                piles[stage - 1].add(families, pile.drop(count))
            else:
                done += pile.drop(count)
        yield incumbent.progress(done)
    return incumbent.best


def _schedule(space: RankSpace, piles: list[Pile]) -> Iterator[int]:
    """The stages to work on, from the highest down, each with its first families.

    A lower pile that has grown to a full batch goes first, which bounds memory.
    """
    levels = (len(piles) + 1) // 2
    for highest in reversed(range(len(piles))):
        if highest % 2 == 0:
            piles[highest].add(first_families(space, highest // 2), 1 / levels)
        while piles[highest] or any(len(pile) >= BATCH for pile in piles):
            yield next((stage for stage, pile in enumerate(piles) if len(pile) >= BATCH), highest)


def _promising(space: RankSpace, incumbent: Incumbent, families: Families, stage: int) -> Families:
    """The families that may hold the answer. Their largest core challenges the incumbent."""
    bounds = incumbent.estimates(
        *outer_sides(space, families, stage), families[BOTTOM], families[TOP]
    )
    families = families.compress(bounds >= incumbent.floor, axis=1)
    cores = incumbent.estimates(*families)
    if cores.size and cores.max() > incumbent.floor + 2 * incumbent.slack:
        incumbent.offer(families[:, [cores.argmax()]])
    return families


def _settle(incumbent: Incumbent, cores: Families) -> None:
    """Compare exactly the finalists: those that floats cannot tell from the best."""
    areas = incumbent.estimates(*cores)
    finalists = areas >= max(incumbent.floor, areas.max() - 2 * incumbent.slack)
    if finalists.any():
        incumbent.offer(cores[:, finalists])
