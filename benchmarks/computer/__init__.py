"""How well and how fast the computer plays."""
