"""The one error that leaves `hardware`."""

from enum import Enum, auto


class FaultKind(Enum):
    """What is wrong, for those who word it in another language than English."""

    UNPLUGGED = auto()
    BUSY = auto()
    FORBIDDEN = auto()
    #: The clue is the header pins.
    MISWIRED = auto()
    #: The clue is the command that installs it or switches it on.
    NOT_SET_UP = auto()
    #: The clue is the forms that a name may have.
    NO_SUCH_READER = auto()
    NAMED_TWICE = auto()
    #: The clue is the pin.
    PIN_NOT_FREE = auto()
    PAD_OFFLINE = auto()
    #: The clue is the broker's address.
    NO_BROKER = auto()
    BROKER_REFUSES = auto()
    OTHER = auto()


class DeviceFault(Exception):
    """A device cannot be used. `remedy` is the command or wire that mends it.

    Both are in English, for the maker. Players are told the `kind`, with its `clue`.
    """

    def __init__(
        self, cause: str, remedy: str, kind: FaultKind = FaultKind.OTHER, clue: str = ""
    ) -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause = cause
        self.remedy = remedy
        self.kind = kind
        self.clue = clue
