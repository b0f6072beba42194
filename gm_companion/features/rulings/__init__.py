"""House rules, and overruling a rule."""
