"""What can be wrong with the stored data."""

from companion.engine.errors import BadInput, Explained
from companion.language.text import Text


class Damaged(Exception):
    """The files do not hold what was written to them. `open_store` deals with it."""


class Exchanged(Damaged):
    """The database is not the one that the files beside it belong to."""


class SetAside(BadInput):
    """Something damaged was moved away, and the words say what. Trying again works."""


class Replaced(Explained):
    """Another process has restored or rescued the data that this one had open."""

    def __init__(self) -> None:
        super().__init__(
            Text("The stored data was replaced, as by a restore. Start again.")
        )


class Unplayable(BadInput):
    """A game is stored soundly, but this version's rules cannot play it."""


class InUse(BadInput):
    """Another table is running in the data directory."""
