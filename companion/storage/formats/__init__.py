"""What the bytes of a database mean: today's format, and the earlier ones."""
