"""The initiative board."""
