"""The journal: writing it, and recovering from it."""
