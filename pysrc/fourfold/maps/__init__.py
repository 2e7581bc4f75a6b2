"""Maps, and their colors."""
