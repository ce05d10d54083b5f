"""Past games, and the players' records."""
