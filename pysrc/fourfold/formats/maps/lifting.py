"""Rings lifted out of a GeoJSON text, so that their numbers are read in bulk.

Nearly all of a map is rings, and a JSON parser makes a list and two floats of every position.
So each plain ring is replaced by a *stub*, a ring of one position that no map has:

    {"type": "Polygon", "coordinates": [[[0.5, 0.5], [2.5, 0.5], [0.5, 2.5]]]}
    {"type": "Polygon", "coordinates": [[[0,-7e-22]]]}

The short text that is left is read as any other, and then the rings take their stubs' places.
"""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, Progress, Search
from fourfold.formats.maps.layer import READING
from fourfold.geometry.outlines import Floats

MARK = -7e-22  # a stub's y
STUB = f"[[0,{MARK}]]"
DECIMAL = r"-?+(?:[1-9][0-9]{0,14}+|0)\.[0-9]++"
POSITION = rf"\[ {DECIMAL} , {DECIMAL} \]"
PLAIN_RING = re.compile(rf"\[ {POSITION}(?: , {POSITION})++ \]".replace(" ", r"[ \t\n\r]*+"))
BATCH = 2**17  # characters that are read at once
MOST_DIGITS = 18  # that 64 bits always hold
TENS = 10 ** np.arange(MOST_DIGITS, dtype=np.int64)


class Lifted(NamedTuple):
    """What is `left` of a text, its plain rings end to end, and how many positions each has."""

    left: str
    xy: Floats
    lengths: list[int]

    def restore(self, xy: Floats, lengths: list[int]) -> tuple[Floats, list[int]]:
        """The rings that were read from what was left, with these in place of their stubs."""
        sizes = np.array(lengths, dtype=np.intp)
        is_stub = (sizes == 1) & (xy[np.cumsum(sizes) - 1, 1] == MARK)
        if np.count_nonzero(is_stub) != len(self.lengths):
            raise InputError("not all that looks like a ring belongs to a polygon")
        others = xy[np.repeat(~is_stub, sizes)]
        sizes[is_stub] = self.lengths
        lifted_before = np.cumsum(sizes * is_stub)[~is_stub]
        places = np.repeat(lifted_before, sizes[~is_stub])
        whole = np.insert(self.xy, places, others, axis=0) if len(others) else self.xy
        return whole, sizes.tolist()


def lift_rings(text: str) -> Search[Lifted | None]:
    """Lift out the rings whose positions are all pairs of decimals, if GeoJSON has any."""
    kept: list[str] = []
    batch: list[str] = []
    blocks: list[Floats] = []
    lengths: list[int] = []
    done = reached = 0
    for ring in PLAIN_RING.finditer(text) if '"coordinates"' in text else ():
        if batch and reached - done > BATCH:
            blocks.append(decimals(",".join(batch)))
            batch, done = [], reached
            yield Progress(READING, done / len(text))
        kept.append(text[reached : ring.start()])
        batch.append(ring[0])
        lengths.append(batch[-1].count(".") // 2)
        reached = ring.end()
    if not batch:
        return None
    xy = np.concatenate([*blocks, decimals(",".join(batch))]).reshape(-1, 2)
    return Lifted(STUB.join([*kept, text[reached:]]), xy, lengths)


def decimals(text: str) -> Floats:
    """The decimals between some commas, each as `float` would round it.

    >>> decimals("[0.1, -114.051904144041434], [2.50, 0.30000000000000004]").tolist()
    [0.1, -114.05190414404143, 2.5, 0.30000000000000004]
    """
    bare = text.encode().translate(None, b"[] \t\n\r")
    letters = np.frombuffer(bare, dtype=np.uint8)
    ends = np.append(np.flatnonzero(letters == ord(",")), len(letters))
    starts = np.append(0, ends[:-1] + 1)
    digits = ends - starts - 1 - (letters[starts] == ord("-"))
    if digits.max() > MOST_DIGITS:
        return np.fromstring(bare, dtype=np.float64, sep=",")
    places = ends - 1 - np.flatnonzero(letters == ord("."))
    wholes = np.fromstring(bare.replace(b".", b""), dtype=np.int64, sep=",")
    return _quotients(wholes, TENS[places])


def _quotients(wholes: NDArray[np.int64], tens: NDArray[np.int64]) -> Floats:
    """The float nearest to each `whole / ten`, which is under 2**53.

    Plain division rounds the whole number first, and so may be a bit or two off. Its result is
    `bits / 2**shift`, with 53 whole bits, and what those lack is `remainder / ten`. The two terms
    of the remainder overflow, but it is small itself, so their last 64 bits give it exactly.
    """
    fraction, exponent = np.frexp(wholes / tens)
    bits, shift = fraction * 2.0**53, 53 - exponent
    remainder = (wholes << shift) - bits.astype(np.int64) * tens
    nearest: Floats = np.ldexp(bits + remainder / tens, -shift)
    return nearest
