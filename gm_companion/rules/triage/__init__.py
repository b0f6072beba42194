"""Whom to treat next, so as to save the most characters and then spend the least Drive."""
