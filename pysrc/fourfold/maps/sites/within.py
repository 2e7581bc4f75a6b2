"""A map inside an outline: its window, and random sites for it."""

from math import ceil, floor
from random import Random

import numpy as np

from fourfold.core import InputError, Progress, Search, limits, whole_number
from fourfold.core.chance import random_words
from fourfold.geometry.globe import WORLD
from fourfold.geometry.measure import areas
from fourfold.geometry.numbers import unscaled
from fourfold.geometry.outline import Outline
from fourfold.geometry.outlines import Floats
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle, as_window, snap_places
from fourfold.maps.sites.ground import NARROWEST

MARGIN = 0.2  # of the outline's size: the window takes in any site that is no farther out
ROOM = 16  # lattice points inside the outline, for each random site
GRID = 512
LEAST_THROW, MOST_THROWS = 4096, 400


def window_round(outline: Outline, sites: Points) -> Rectangle:
    """The bounds of an outline and of the sites close by, rounded out to a drag's lattice."""
    low, high = np.array(outline.window.bounds, dtype=np.float64).reshape(2, 2)
    xy, reach = sites.xy.copy(), MARGIN * (high - low).max()
    if outline.degrees:
        xy[:, 0] += 360 * np.rint(((low[0] + high[0]) / 2 - xy[:, 0]) / 360)
    held = np.vstack([low, high, xy[((low - reach <= xy) & (xy <= high + reach)).all(axis=1)]])
    places = snap_places(outline.window)
    x0, y0 = (unscaled(floor(bound * 10**places), places) for bound in held.min(axis=0).tolist())
    x1, y1 = (unscaled(ceil(bound * 10**places), places) for bound in held.max(axis=0).tolist())
    if not outline.degrees:
        return as_window((x0, y0, x1, y1))
    if x1 - x0 >= WORLD.width:
        x0, x1 = -180, 180
    return as_window((x0, y0, max(x1, x0 + NARROWEST), max(y1, y0 + NARROWEST)))


def sites_inside(outline: Outline, count: int, seed: int) -> Search[Points]:
    """So many different points of a decimal lattice, all inside the outline.

    They are thrown at the squares of a grid that the outline reaches, so that far-flung islands
    are soon hit.
    """
    count = whole_number(count, "the number of points", 1, limits.SITES)
    rng = Random(whole_number(seed, "the seed"))
    squares, size = _squares_reached(outline)
    places, area = snap_places(outline.window), float(areas(outline.region, False)[0])
    while 0 < area * 100**places < ROOM * count:
        places += 1
    found: dict[tuple[float, ...], None] = {}
    for _ in range(MOST_THROWS):
        words = random_words(rng, 3 * max(count, LEAST_THROW)).reshape(-1, 3)
        square = (words[:, 2] % np.uint64(len(squares))).astype(np.intp)
        xy = (squares[square] + size * (words[:, :2] / 2.0**64)).round(places)
        found |= dict.fromkeys(map(tuple, xy[outline.holds(xy)].tolist()))
        if len(found) >= count:
            return Points(np.array(list(found)[:count], dtype=np.float64))
        yield Progress("Scattering sites", len(found) / count)
    raise InputError(f"the outline is too thin to scatter {count:,} points in")


def _squares_reached(outline: Outline) -> tuple[Floats, Floats]:
    """The low corners of the squares that meet the box of some ring, and a square's size."""
    low, size = outline.xy.min(axis=0), np.ptp(outline.xy, axis=0) / GRID
    at, firsts = ((outline.xy - low) / size).astype(np.intp), outline.ring_starts[:-1]
    reached = np.zeros((GRID, GRID), dtype=np.bool_)
    for (i0, j0), (i1, j1) in zip(np.minimum.reduceat(at, firsts), np.maximum.reduceat(at, firsts)):
        reached[min(i0, GRID - 1) : i1 + 1, min(j0, GRID - 1) : j1 + 1] = True
    return low + np.argwhere(reached) * size, size
