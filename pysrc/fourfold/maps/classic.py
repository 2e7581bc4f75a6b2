"""Map coloring as the textbook has it: recursive backtracking."""


def color_map(neighbors: list[list[int]], count: int = 4) -> list[int] | None:
    """A color below `count` for each region, unlike its neighbors'; or None if there is none.

    >>> triangle = [[1, 2], [0, 2], [0, 1]]
    >>> color_map(triangle), color_map(triangle, count=2)
    ([0, 1, 2], None)
    """

    def extend(colors: list[int]) -> list[int] | None:
        """Color the rest of the map, given the colors of its first regions."""
        region = len(colors)
        if region == len(neighbors):
            return colors
        taken = {colors[other] for other in neighbors[region] if other < region}
        for color in range(count):
            if color not in taken and (answer := extend([*colors, color])):
                return answer
        return None  # a dead end: the region before this one must try its next color

    return extend([])
