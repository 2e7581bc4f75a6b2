"""Small maps on which coloring without backtracking seldom works, in any order."""

SNARES: list[list[tuple[int, int]]] = []
