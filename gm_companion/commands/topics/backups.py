"""Backups and hand edits"""
