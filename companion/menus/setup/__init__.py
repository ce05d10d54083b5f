"""Setting a game up: which game, who sits where, and with which options."""
