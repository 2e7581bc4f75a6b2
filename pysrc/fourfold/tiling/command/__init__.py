"""The commands for puzzles: `tile`, `challenge`, `cut` and `check tiling`."""
