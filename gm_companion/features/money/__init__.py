"""Coins and purses."""
