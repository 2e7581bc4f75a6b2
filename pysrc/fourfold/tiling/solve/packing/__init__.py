"""Covering as many cells as can be, with a proof that no packing covers more.

`prices` bounds what can be covered, and `beam` sweeps the board within that bound. `repacking`
improves a packing one neighborhood at a time. `best` runs them until the two bounds meet.
"""

from fourfold.tiling.solve.packing.best import Packing, search_fit, search_packing

__all__ = ["Packing", "search_fit", "search_packing"]
