"""Polyominoes: shapes made of square cells that are joined by edges."""
