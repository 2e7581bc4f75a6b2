"""What the cells and the shapes of each grid are called."""

from fourfold.polyforms.lattice import Lattice

PREFIXES = "mono di tri tetra penta hexa hepta octa nona deca undeca dodeca".split()  # noqa: SIM905
ENDINGS = {
    "square": ("omino", "ominoes"),
    "hex": ("hex", "hexes"),
    "triangle": ("iamond", "iamonds"),
    "cube": ("cube", "cubes"),
    "king": ("king", "kings"),
}
JOINS = {
    "square": "edges, not corners",
    "hex": "edges",
    "triangle": "edges, not corners",
    "cube": "faces, not edges or corners",
    "king": "edges or corners",
}


def cell_noun(lattice: Lattice) -> str:
    """What a puzzler calls one cell of a grid."""
    return {"hex": "hexagon", "triangle": "triangle", "cube": "cube"}.get(lattice.name, "cell")


def polyform(lattice: Lattice) -> str:
    """One shape of a grid, such as a polyhex."""
    return "poly" + ENDINGS[lattice.name][0]


def polyforms(lattice: Lattice) -> str:
    """Several shapes of a grid, such as polyhexes."""
    return "poly" + ENDINGS[lattice.name][1]


def of_degree(n: int, lattice: Lattice, count: int) -> str:
    """The noun for so many shapes of n cells.

    >>> from fourfold.polyforms.grids import HEX, TRIANGLE
    >>> of_degree(6, TRIANGLE, 12), of_degree(4, HEX, 1), of_degree(13, HEX, 2)
    ('hexiamonds', 'tetrahex', 'polyhexes of 13 cells')
    """
    ending = ENDINGS[lattice.name][count != 1]
    if n > len(PREFIXES):
        return f"poly{ending} of {n} cells"
    prefix = PREFIXES[n - 1]
    return (prefix[:-1] if ending[0] in "io" else prefix) + ending
