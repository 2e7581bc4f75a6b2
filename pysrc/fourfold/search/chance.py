"""Seeded random arrays that are the same in CPython and Pyodide.

They come from the standard library's generator, so the page need not ship `numpy.random`.
"""

from random import Random

import numpy as np
from numpy.typing import NDArray


def random_words(rng: Random, count: int) -> NDArray[np.uint64]:
    """So many random 64-bit words."""
    return np.frombuffer(rng.randbytes(8 * count), dtype="<u8").astype(np.uint64)


def random_below(rng: Random, bound: int, count: int) -> NDArray[np.int64]:
    """So many whole numbers from 0 to `bound - 1`. The bias is at most `bound / 2**64`."""
    return (random_words(rng, count) % np.uint64(bound)).astype(np.int64)
