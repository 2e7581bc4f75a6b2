"""Morton's curve, which visits the plane so that near points mostly stay together."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.geometry.outlines import Indices


def z_order(x: NDArray[Any], y: NDArray[Any]) -> Indices:
    """The points in order along the curve: that of their x and y with the bits interleaved.

    The curve is drawn over ranks, not coordinates, so it is as fine in a cluster as outside.

    >>> z_order(np.array([5, 1, 6, 2]), np.array([7, 8, 1, 2])).tolist()
    [3, 2, 1, 0]
    """
    spread = np.arange(len(x), dtype=np.int64)  # Each rank gets a 0 in front of each of its bits.
    for shift in (16, 8, 4, 2, 1):
        spread = (spread | spread << shift) & (2**64 - 1) // (2**shift + 1)  # runs of 1s and of 0s
    keys = np.zeros_like(spread)
    keys[np.argsort(x, kind="stable")] = spread
    keys[np.argsort(y, kind="stable")] |= spread << 1
    return np.argsort(keys, kind="stable")
