"""The read-only page for phones."""
