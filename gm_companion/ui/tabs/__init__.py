"""A folder a tab, and what the tabs share."""
