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
    """The one way to say no to an input. `awaited` is what the table should do.

    `gently` is for an input that is no mistake, and only cannot count yet.
    """

    def __init__(
        self, reason: Words, awaited: Fact | None = None, *, gently: bool = False
    ) -> None:
        super().__init__(sentences(reason, awaited))
        self.reason = reason
        self.awaited = awaited
        self.gently = gently
