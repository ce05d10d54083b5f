"""What a game says about seat pads: whose pad counts, and for what."""

from enum import Enum, auto
from typing import Generic, Protocol, TypeVar

from companion.engine.inputs import Action, Card
from companion.engine.prompts import Prompt


class OnPad(Enum):
    """What becomes of something that is laid on a seat's pad."""

    #: As if it had been tapped on the table's reader.
    COUNTS = auto()
    #: As if that seat's name card had been tapped before it.
    THAT_SEATS = auto()
    IGNORED = auto()
    #: That seat's card for the next trick that is open, kept secret until all have one.
    FACE_DOWN = auto()


class Prompting(Protocol):
    """A round, as far as the pads need it."""

    def prompt(self) -> Prompt: ...


RoundT = TypeVar("RoundT", bound=Prompting)


class PadRules(Generic[RoundT]):
    """By default, a card counts only from the pad of the player who is awaited."""

    #: Whether its players may all lay a card face down at once.
    lays_together = False

    def to_lay(self, state: RoundT) -> tuple[str, ...]:
        """Those who owe the open trick a card, if it is one that is laid face down."""
        return ()

    def lay_ahead(self, state: RoundT, cards_waiting: int) -> tuple[str, ...]:
        """Those who may be laying the next trick, while an answer is still owed."""
        return ()

    def on_pad(
        self,
        state: RoundT,
        just_ended: RoundT | None,
        player: str | None,
        action: Action,
    ) -> OnPad:
        """`just_ended` is the round before, while it is still on show, or else None.

        `player` is None for the pad of an empty seat.
        """
        awaited = state.prompt().player
        return only_from(awaited, player) if isinstance(action, Card) else OnPad.COUNTS


def only_from(awaited: str | None, player: str | None) -> OnPad:
    return OnPad.COUNTS if awaited in (None, player) else OnPad.IGNORED
