"""The open campaign: run a command, save it, and say what falls due next."""
