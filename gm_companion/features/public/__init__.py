"""What leaves the referee's own screen: the player screen, handouts and the copy-down list."""
