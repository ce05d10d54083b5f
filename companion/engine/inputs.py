"""What people can tell the table, as values. `notation` knows how they are spelt."""

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True, slots=True)
class Card:
    """A card of some game, by what it shows. Only that game can say if it exists."""

    face: str


@dataclass(frozen=True, slots=True)
class Row:
    """One of the four row cards or buttons, from 1."""

    number: int


@dataclass(frozen=True, slots=True)
class Player:
    """A name card."""

    name: str


class Control(Enum):
    """The other control cards, buttons and keys. The values are their words."""

    CONFIRM = "confirm"
    PASS = "pass"
    UNDO = "undo"
    CHEAT = "cheat"
    HONEST = "honest"
    MENU = "menu"
    NEW_GAME = "newgame"
    REMATCH = "rematch"
    REDO = "redo"
    MEND = "mend"
    SHUT_DOWN = "shutdown"
    WIN = "win"
    AGAIN = "again"
    REDEAL = "redeal"
    PILES = "piles"
    CHECK = "check"
    REPEAT = "repeat"
    SCORES = "scores"
    ROWS = "rows"
    TURN = "turn"
    HELP = "help"
    PHONES = "phones"
    BACK = "back"
    NEXT = "next"
    PREVIOUS = "previous"
    BELOW = "below"
    ABOVE = "above"


@dataclass(frozen=True, slots=True)
class Counts:
    """A number for each seat: the round's totals, or a game's own correction."""

    of: str
    #: Empty if what was typed was not whole numbers.
    numbers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Join:
    name: str
    #: From 1. None is after the last seat.
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Leave:
    name: str


Action = Card | Row | Player | Control | Counts | Join | Leave

TOTALS = "totals"
ROWS = (Row(1), Row(2), Row(3), Row(4))


class Source(Enum):
    READER = auto()
    BUTTON = auto()
    KEYBOARD = auto()
    TOUCH = auto()
    PHONE = auto()
    MENU = auto()
    #: The journal, a record or a repair.
    REPLAY = auto()


@dataclass(frozen=True, slots=True)
class Origin:
    """Where an input came from. Of this, the journal keeps only the UID."""

    source: Source
    #: The `--reader` value of the reader that heard it.
    reader: str | None = None
    uid: str | None = None


REPLAYED = Origin(Source.REPLAY)


@dataclass(frozen=True, slots=True)
class Input:
    """What was meant, and from where."""

    action: Action
    origin: Origin = REPLAYED
