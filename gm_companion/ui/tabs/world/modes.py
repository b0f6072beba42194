"""What the World tab can show beside the open entry."""

MAP = "map"
DATES = "timeline"
INDEX = "index"
JOURNAL = "journal"
RELATIONSHIPS = "relationships"
PICTURES = "pictures"
HANDOUT = "handout"  # The index, with a handout in place of the entry.
WITH_THE_LISTS = (INDEX, HANDOUT)  # In any other, a search's hits take the place of what it shows.
