"""Older formats of the campaign file and its journal. Nothing outside this folder knows how they differ."""
