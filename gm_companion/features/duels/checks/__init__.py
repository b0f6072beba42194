"""Checks and plain dice, and the Traits that checks are made on."""
