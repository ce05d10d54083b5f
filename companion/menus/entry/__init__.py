"""Entering a name or a number, also with four row cards in place of keys."""
