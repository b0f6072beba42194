"""Search, and help."""
