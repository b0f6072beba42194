"""Referees' phones, as the laptop sees them."""
