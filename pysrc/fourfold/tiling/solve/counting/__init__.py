"""Counting tilings. On a flat board that takes no listing, but a sweep across it.

`board` numbers the cells and finds the symmetries. `cover` restates a puzzle as an exact
cover. `encoding` packs a partial tiling into bits, `stage` covers one more cell, and `sweep` takes
all the stages in turn. `tally` asks the questions.

Solids are counted, and all tilings listed, by another search: `lockstep` is Algorithm X on the
`lanes` of bit slicing, and `orbits` spares it the symmetric openings. Where it meets the
same dead ends again and again, the `history` of a sweep lists the tilings.
"""

from fourfold.tiling.solve.counting.tally import Tally, search_one, search_tally

__all__ = ["Tally", "search_one", "search_tally"]
