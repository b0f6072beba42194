"""What leaves the referee's own screen: the players' screen, and the list to copy down."""
