"""Copies of one campaign that have been on different laptops."""
