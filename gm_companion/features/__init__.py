"""A folder a subject, with its commands and its views. Nothing here imports Qt."""
