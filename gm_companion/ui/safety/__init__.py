"""Backups, clashes, and a disk that fails."""
