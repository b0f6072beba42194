"""The window. Widgets hold no game state: they show views and run commands."""
