"""Why input could not be read. It never holds the input, which may be a secret."""

from enum import Enum


class Trouble(Enum):
    """What was wrong with some input."""

    #: Not text, as at a wrong speed.
    GARBLED = "garbled"
    DECIMAL = "decimal"
    WRONG_LENGTH = "wrong-length"
    NO_LINE_END = "no-line-end"
    #: From a reader that types.
    WRONG_KEYS = "wrong-keys"
    #: From a port that should carry an RDM6300's frames.
    NO_FRAME = "no-frame"
    #: From a PC/SC reader that sees a card.
    NO_UID = "no-uid"
