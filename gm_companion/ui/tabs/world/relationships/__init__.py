"""The drawing of who is tied to whom."""
