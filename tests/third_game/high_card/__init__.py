"""High card: each player shows a card, and the highest wins a point."""
