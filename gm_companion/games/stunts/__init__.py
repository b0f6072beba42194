"""Tarafore stunting, as the rest of the app asks about it."""
