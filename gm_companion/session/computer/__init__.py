"""This computer, whatever campaign is open: its preferences, power, terminal and log of faults."""
