"""Covering a board with polyominoes."""
