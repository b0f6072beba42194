"""The Chronicle's parts: its entries, mending them, and the story of one character."""
