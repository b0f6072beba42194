"""Waves of NPCs, respawning, and who plays whom."""
