"""A state and a time, turned into plain rows and words for the window and for JSON."""
