"""Showing pictures and maps, and bringing them in."""
