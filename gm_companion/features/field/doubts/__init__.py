"""Doubts: reports that sit badly with the record. The likelier reading counts until the referee settles them."""
