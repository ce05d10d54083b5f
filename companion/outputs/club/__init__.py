"""A table's side of a club: what it tells the broker, and how that is spelt."""
