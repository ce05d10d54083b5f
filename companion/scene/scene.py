"""All that an output is ever given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

from companion.engine.events import Events
from companion.engine.inputs import Control
from companion.engine.prompts import Question
from companion.engine.review import Review
from companion.engine.view import View
from companion.language.language import ENGLISH, Language
from companion.language.text import Words
from companion.scene.menu import Menu, Progress
from companion.scene.roster import Roster
from companion.scene.voice import VoiceSettings


class Outcome(Enum):
    """What became of an input."""

    #: The game took the input, and the view says what happened.
    PLAYED = auto()
    DONE = auto()
    REFUSED = auto()
    #: A refusal that only holds the input back, or asks about it.
    QUESTIONED = auto()


@dataclass(frozen=True)
class Answer:
    """To the latest input."""

    outcome: Outcome
    text: Words = ""
    #: What the table asked to hear, if that was the input.
    request: Control | None = None
    #: Whether the input is kept among the view's `waiting`, although it is refused.
    waits: bool = False
    #: Whether the scene's question has come with it.
    asks: bool = False

    @property
    def is_refusal(self) -> bool:
        return self.outcome in (Outcome.REFUSED, Outcome.QUESTIONED)


Health = Literal["starting", "ready", "lost"]


@dataclass(frozen=True)
class ReaderState:
    """Whether one reader works, and if not, why."""

    name: str
    state: Health
    fault: Words | None = None
    #: From 1, if it is that seat's pad.
    seat: int | None = None
    #: Whether it can tell that a card was lifted. Known once it has been ready.
    senses_lifting: bool = False
    #: Why its latest input could not be read, until some can be.
    trouble: Words | None = None
    #: What to do, while it is a pad that hears two cards, or a neighbour's.
    crowding: Words | None = None


@dataclass(frozen=True)
class PadState:
    seat: int
    #: None while nobody sits there.
    player: str | None
    state: Health
    crowding: Words | None


@dataclass(frozen=True)
class Stamp:
    """Which stored game this is, and when it was played."""

    uuid: str
    started: float
    ended: float


@dataclass(frozen=True)
class Scene:
    """The table at one moment: the game, the open menu and the latest answer."""

    view: View | None
    menu: Menu | None = None
    answer: Answer | None = None
    #: Whether an input has just been answered. If not, something else has changed.
    fresh: bool = False
    #: About a possible slip. Confirm says yes, Back says no, and play may just go on.
    question: Question | None = None
    #: Changes with every accepted input, and never comes back.
    id: str = ""
    #: What that input caused in the game.
    events: Events = ()
    readers: tuple[ReaderState, ...] = ()
    #: Which choice of the prompt the buttons point at, where it has no button.
    pointed: int | None = None
    stamp: Stamp | None = None
    web_url: str | None = None
    language: Language = ENGLISH
    roster: Roster = field(default_factory=Roster)
    #: Whether a screen may play a moment out over a few seconds.
    animated: bool = True
    #: Whether a player's large number is `View.points_left`, where a game has a limit.
    points_left: bool = False
    voice: VoiceSettings = field(default_factory=VoiceSettings)
    #: Of the game's rounds that are over, or how far it has been worked out.
    review: Review | Progress | None = None

    @property
    def pads(self) -> tuple[PadState, ...]:
        """The readers that are seat pads, in seat order."""
        players = dict(enumerate(self.view.seated if self.view else (), start=1))
        by_seat = {reader.seat: reader for reader in self.readers if reader.seat}
        return tuple(
            PadState(seat, players.get(seat), pad.state, pad.crowding)
            for seat, pad in sorted(by_seat.items())
        )

    @property
    def was_played(self) -> bool:
        """Whether the game took the latest input."""
        return self.answer is not None and self.answer.outcome is Outcome.PLAYED

    @property
    def is_staged(self) -> bool:
        """Whether a screen plays this scene's events out, in place of showing them."""
        return self.fresh and self.was_played and self.animated and self.menu is None

    @property
    def refusal(self) -> Words | None:
        """Why the latest input was refused, if it was."""
        return self.answer.text if self.answer and self.answer.is_refusal else None


#: Each runs on a thread of its own. See `table/outlets.py`.
Output = Callable[[Scene], None]
