"""What people can tell the table, as values. `notation` knows how they are spelt."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from companion.engine.faces import TITLE_ONLY, Face
from companion.engine.levels import Level
from companion.language.text import Words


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
    MENU = "menu"
    NEW_GAME = "newgame"
    REMATCH = "rematch"
    REDO = "redo"
    MEND = "mend"
    SHUT_DOWN = "shutdown"
    AGAIN = "again"
    REDEAL = "redeal"
    FINISH = "finish"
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


#: Every game's calls, by their words.
CALLS: dict[str, "Call"] = {}


class Call(Enum):
    """A control card of one game's own. Each game lists its calls in a subclass."""

    #: What its card says. Empty for a word that has no card.
    caption: Words
    face: Face
    #: What it does in a menu, since its button is there anyway.
    in_a_menu: Control | None

    def __new__(
        cls,
        word: str,
        caption: Words = "",
        face: Face = TITLE_ONLY,
        in_a_menu: Control | None = None,
    ) -> Self:
        call = object.__new__(cls)
        call._value_, call.in_a_menu = word, in_a_menu
        call.caption, call.face = caption, face
        CALLS[word] = call
        return call


@dataclass(frozen=True, slots=True)
class OtherTag:
    """A tag that is no card of the game on the table. It is never stored."""

    #: The deck that has it. None if it is unknown.
    deck: str | None


@dataclass(frozen=True, slots=True)
class Counts:
    """A number for each seat: the round's totals, or a game's own correction."""

    of: str
    #: Empty if what was typed was not whole numbers.
    numbers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Join:
    """A player takes a seat."""

    name: str
    #: From 1. None is after the last seat.
    seat: int | None = None
    #: Set if it is a computer.
    level: Level | None = None


@dataclass(frozen=True, slots=True)
class Leave:
    """A player gives up their seat."""

    name: str


Action = Card | Row | Player | Control | Call | Counts | Join | Leave | OtherTag

TOTALS = "totals"
#: New totals for the round just ended.
RESCORE = "rescore"
ROWS = (Row(1), Row(2), Row(3), Row(4))


class Source(Enum):
    """The kind of thing that gave an input."""

    READER = auto()
    BUTTON = auto()
    #: Words typed anywhere: on a keyboard, on a phone or by a script.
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
