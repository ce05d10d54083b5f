"""What the table is at one moment, and the commands that ask to change it."""
