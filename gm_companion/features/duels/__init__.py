"""Initiative, and the duels of all three games."""
