"""The ARM test: the installer and whole games, on emulated ARM processors."""
