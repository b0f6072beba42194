"""Fights that are prepared ahead, from templates."""
