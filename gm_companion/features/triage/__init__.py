"""Whom to treat next."""
