"""The fast ways to list and count polyominoes, and the slow ways that can be watched."""
