"""Radio calls in plain English, read into the exact language. `translation.py` is the way in."""
