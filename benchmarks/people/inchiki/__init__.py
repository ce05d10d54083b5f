"""People who play Inchiki ha Nashi."""
