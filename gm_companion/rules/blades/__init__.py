"""Fudging Blades: swashbuckling duels for Fudge."""
