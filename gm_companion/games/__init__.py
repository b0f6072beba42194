"""One object a game, which answers for all that differs between the games."""
