"""What happened: telling it, explaining it and correcting it."""
