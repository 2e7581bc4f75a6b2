"""The public calls that need more than one solver, or a file format."""
