"""Noticing slips and putting them right, as pure values that any game can build on."""
