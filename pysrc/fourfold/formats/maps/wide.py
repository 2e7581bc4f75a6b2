"""An edge from x = -160 to 160 crosses a flat drawing, or hops over the back of a globe.

The regions around it tell which. In the flat drawing on the left, B and C lie along A's edges.
On the right, A must go round the back, or it would cover B.

    +-----------+        --+---+--
    |     A     |        A | B | A
    +-----+-----+        --+---+--
    |  B  |  C  |
    +-----+-----+
"""

import numpy as np

from fourfold.geometry.outlines import Flags, Outlines, run_of, successors

LINES, ENOUGH = 16, 3  # upright lines across the map, and those on which a region must lie along
PIXEL = 0.36  # a thousandth of the globe


def goes_the_long_way(outlines: Outlines, is_wide: Flags) -> bool:
    """Whether the wide edges, each marked at its first corner, are surely those of a flat map."""
    return _is_banner(outlines, is_wide) or _has_neighbors(outlines, is_wide)


def _is_banner(outlines: Outlines, is_wide: Flags) -> bool:
    """Whether a ring's only wide edge joins two upright sides. No ring around a pole does that."""
    x, following = outlines.xy[:, 0], successors(outlines)
    ring, widths = run_of(outlines.ring_starts), abs(x[following] - x)
    is_upright = (widths == 0) & (outlines.xy[following, 1] != outlines.xy[:, 1])
    is_alone = is_wide & (np.bincount(ring, is_wide)[ring] == 1) & (widths < 360 - PIXEL)
    return bool((is_upright & is_alone[following] & is_upright[following[following]]).any())


def _has_neighbors(outlines: Outlines, is_wide: Flags) -> bool:
    """Whether, drawn flat, no regions overlap and some short edges lie along a wide one."""
    (x, y), (to_x, to_y) = outlines.xy.T, outlines.xy[successors(outlines)].T
    region = run_of(outlines.region_starts)[run_of(outlines.ring_starts)]
    along = 0
    for line in np.linspace(x.min(), x.max(), LINES + 2)[1:-1]:
        cut = np.flatnonzero((x < line) != (to_x < line))
        height = y[cut] + (to_y[cut] - y[cut]) * (line - x[cut]) / (to_x[cut] - x[cut])
        # Going up the line, a region's edges lead in and out by turns.
        spans = np.lexsort((height, region[cut])).reshape(-1, 2)
        bottom, top = spans[np.argsort(height[spans[:, 0]], kind="stable")].T
        gaps = height[bottom[1:]] - height[top[:-1]]
        if (gaps < -PIXEL).any():
            return False
        along += bool(((gaps < PIXEL) & (is_wide[cut[bottom[1:]]] != is_wide[cut[top[:-1]]])).any())
    return along >= ENOUGH
