"""What a table and its club tell each other, and how that is spelt."""
