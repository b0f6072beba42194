"""The running order: cues for the plot, which ring when they are due and wait to be fired."""
