"""The one exit: all that an output is ever given, and what it may ask for."""
