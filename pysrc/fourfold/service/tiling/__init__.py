"""The Tiling tab."""
