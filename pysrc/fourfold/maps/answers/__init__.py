"""Reading a coloring, as a student writes it."""
