"""A table's side of a club: it publishes its views and its results."""
