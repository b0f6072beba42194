"""The games' rules, as pure functions over frozen values."""
