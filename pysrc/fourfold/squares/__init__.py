"""Empty squares and rectangles among points."""
