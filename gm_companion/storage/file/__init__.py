"""The campaign's TOML: reading it with its line numbers, and saving it with its comments."""
