"""Making one campaign out of two that both went on, and settling the clashes that this leaves."""
