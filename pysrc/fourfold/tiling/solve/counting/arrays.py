"""The one array operation that the sweep spends its time in."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Indices: TypeAlias = NDArray[np.intp]
Scalar = TypeVar("Scalar", bound=np.generic)


def pick(array: NDArray[Scalar], indices: NDArray[Any], axis: int = -1) -> NDArray[Scalar]:
    """The entries at these indices, in the way that is fastest in the browser.

    That is plain indexing for a single row, and otherwise "wrap", though none is out of range.
    """
    if array.ndim == 1:
        picked: NDArray[Scalar] = array[indices]
        return picked
    if axis == -1 and len(array) == 1:
        return pick(array[0], indices)[None]
    return array.take(indices, axis=axis, mode="wrap")
