"""The Plot tab: the running order."""
