"""The GM's own additions to the world, and which of it is secret."""
