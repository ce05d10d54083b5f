"""The errors that a person can put right. Each names its cause and its remedy."""

from companion.language.language import ENGLISH
from companion.language.text import Fact, Words, sentences


class Explained(Exception):
    """An error with `words` for any language. As a string, it is in English."""

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.words = words

    def __str__(self) -> str:
        return ENGLISH.say(self.words)


class BadInput(Explained):
    """A file, a setting or the disk is not as it must be."""


class Refused(Explained):
    """An input that is not allowed now. `awaited` is what the table should do."""

    def __init__(self, reason: Words, awaited: Fact | None = None) -> None:
        super().__init__(sentences(reason, awaited))
        self.reason = reason
        self.awaited = awaited


class Mendable(Refused):
    """A refusal, with a hint at the repair that Mend will offer."""

    def __init__(self, reason: Words, hint: Words) -> None:
        super().__init__(reason)
        self.hint = hint


class Questioned(Refused):
    """An input that is held back, or asked about. It gets a gentler answer."""
