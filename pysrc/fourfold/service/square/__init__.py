"""The Empty square tab."""
