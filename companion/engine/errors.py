"""The error for whatever a person can put right."""


class BadInput(Exception):
    """The message names the cause and the remedy, and is shown as it is."""
