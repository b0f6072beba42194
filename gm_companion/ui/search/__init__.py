"""One search, from any tab."""
