"""How promising a position is: it has room, and the pieces that it owes are the easy ones."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fourfold.tiling.solve.copies import Stock
from fourfold.tiling.solve.placements import Placements

ROOM_WEIGHT = 5
LEARNING_RATE = 1.5
PRIOR = 0.3  # copies, added to each count so that a small one proves little


class Odds:
    """Each piece that is owed has an `ease`: the logarithm of its share in a good handful.

    At first that follows its number of placements, so an X pentomino, with one way to lie, is
    placed ahead of a P, with eight. It is scaled by area, so that no size is favored.
    """

    def __init__(self, stock: Sequence[Stock], placements: Sequence[Placements]) -> None:
        self.pieces = [k for k, piece in enumerate(stock) if piece.least]
        self.least = np.array([stock[k].least for k in self.pieces], dtype=np.float64)
        sizes = np.array([stock[k].size for k in self.pieces], dtype=np.float64)
        self.ease = np.log([len(placements[k]) for k in self.pieces])
        if self.pieces:
            surplus = (self.ease - np.log(self.least)) @ self.least
            self.ease -= sizes * surplus / (sizes @ self.least)
        counts = np.arange(int(self.least.sum()) + 1, dtype=np.float64)
        self.log_factorials = np.log(counts.clip(1)).cumsum()

    def of(self, owed: NDArray[np.int16], room: NDArray[np.uint16]) -> NDArray[np.float64]:
        """A logarithm for each position, given its copies owed and its number of rows alive.

        The pieces count for the chance that a random handful is just those (a multinomial).
        It is rounded, so that no platform's last digit settles a tie.
        """
        owed = owed[:, self.pieces]
        shares = self.ease - np.logaddexp.reduce(self.ease)
        orders = self.log_factorials[owed.sum(axis=1)] - self.log_factorials[owed].sum(axis=1)
        odds: NDArray[np.float64] = orders + owed @ shares + ROOM_WEIGHT * np.log(room + 1.0)
        return odds.round(4)

    def learn(self, left_over: NDArray[np.float64]) -> None:
        """A sweep died with these copies owed: those beyond their share are harder than thought."""
        left = left_over[self.pieces]
        fair = self.least * left.sum() / max(1, self.least.sum())
        self.ease -= LEARNING_RATE * np.log((left + PRIOR) / (fair + PRIOR))
