"""The one array operation that the sweep spends its time in."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Indices: TypeAlias = NDArray[np.intp]
Scalar = TypeVar("Scalar", bound=np.generic)


def pick(array: NDArray[Scalar], indices: NDArray[Any], axis: int = -1) -> NDArray[Scalar]:
    """The entries at these indices. None is out of range, but "wrap" is faster in the browser."""
    return array.take(indices, axis=axis, mode="wrap")
