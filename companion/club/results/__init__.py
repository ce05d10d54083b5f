"""What the club remembers of games, who may change it, and the standings."""
