"""The campaign on disk: its TOML file, its journal and its lock."""
