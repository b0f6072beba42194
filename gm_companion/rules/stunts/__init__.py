"""The Stunting System of the Tarafore rules."""
