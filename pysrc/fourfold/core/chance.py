"""Seeded random arrays that are the same in CPython and Pyodide.

They come from the standard library's generator, so the page need not ship `numpy.random`.
"""

from random import Random

import numpy as np
from numpy.typing import NDArray


def random_words(rng: Random, count: int) -> NDArray[np.uint64]:
    """So many random 64-bit words."""
    return np.frombuffer(rng.randbytes(8 * count), dtype="<u8").astype(np.uint64)
