"""Halts, timers, and everything that is counting down."""
