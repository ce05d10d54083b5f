"""What the voice says, and the program that speaks it."""
