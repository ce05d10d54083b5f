"""A referee for real cards. Its public surface is listed in docs/commands.md."""
