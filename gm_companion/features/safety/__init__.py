"""Notes on the real people who play: an allergy, asthma, whom to ring."""
