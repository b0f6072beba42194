"""Backups, copies and clashes."""
