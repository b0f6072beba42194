"""Rosters and printing in the window, and the file chooser that every tab uses."""
