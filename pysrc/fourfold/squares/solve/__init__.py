"""The searches for empty space, on a plane."""
