"""The map and the timeline, which the World tab shows."""
