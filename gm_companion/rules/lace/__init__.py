"""Lace & Steel. Times here are milliseconds of play, unless a name says seconds."""
