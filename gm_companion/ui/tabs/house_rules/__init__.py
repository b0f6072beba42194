"""The House rules tab."""
