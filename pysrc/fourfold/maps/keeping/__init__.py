"""Keeping the colors of an earlier map: read them, match its regions to ours, and change few."""
