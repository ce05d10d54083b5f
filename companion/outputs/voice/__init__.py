"""What the voice says, how it is pronounced, and the programs that speak it."""
