"""What the World tab can show beside the open entry."""

MAP = "map"
DATES = "timeline"
INDEX = "index"
PICTURES = "pictures"
HANDOUT = "handout"  # The index, with a handout in place of the entry.
