"""Characters: adding, building and advancing them, and the catalogue that they are built from."""
