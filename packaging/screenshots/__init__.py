"""The manual's screenshots. Each is a function that is given a fresh sample event and returns its picture."""
