"""What a roster's cells mean: from a file to a plan of changes, and from the cast to rows."""
