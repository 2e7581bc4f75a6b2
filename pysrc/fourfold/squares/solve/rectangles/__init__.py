"""The largest empty rectangle. `docs/algorithms/rectangles.md` explains the method."""
