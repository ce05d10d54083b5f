"""People who play 6 nimmt!, all revealing together."""
