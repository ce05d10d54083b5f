"""The one way to ask: what is asked, what may be replied, and what follows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from companion.engine.computer_hands import TapHandAgain
from companion.engine.entries import Batch, Rewrite
from companion.engine.inputs import Action, Counts, Input, Origin, Source
from companion.engine.view import View
from companion.language.text import Text, Words

MEND = Text("Mend")


@dataclass(frozen=True)
class Reply:
    """One answer to an inquiry. What follows is worked out only if it is given."""

    label: Words
    then: Callable[[], "Sequel"]
    #: A control card or a name card that gives it.
    card: Action | None = None


@dataclass(frozen=True)
class Inquiry:
    """A question that has the screen to itself, until it is answered or left."""

    headline: Words
    lines: tuple[Words, ...] = ()
    replies: tuple[Reply, ...] = ()
    title: Words = MEND
    #: What follows from a card of the game, however it is given.
    on_card: Callable[[Input], "Sequel"] | None = None
    #: What follows from a name card, which is given as it is spelt at the table.
    on_name: Callable[[str], "Sequel"] | None = None
    #: Whether what follows gives the card away, so that a secret one is asked about.
    shows_the_card: bool = True
    #: Whether it asks nothing that play must wait for.
    yields_to_play: bool = False
    #: The table as it was at the moment in question.
    view: View | None = None


@dataclass(frozen=True)
class NumbersWanted:
    """A number for each player, starting from those that are known."""

    title: Words
    players: tuple[str, ...]
    known: Counts
    then: Callable[[Counts], "Sequel"] = Input


@dataclass(frozen=True)
class Mended:
    """A repair to store, and what to do with the real cards."""

    rewrite: Rewrite
    moves: tuple[Words, ...]


@dataclass(frozen=True)
class Settled:
    """Back to the game, with nothing changed."""

    said: Words = ""


#: An `Input` is played as if it had just been tapped.
Sequel: TypeAlias = (
    Inquiry | NumbersWanted | Mended | Settled | Input | Batch | TapHandAgain
)


def giving(action: Action, label: Words) -> Reply:
    """A reply that stands for that control card."""
    return Reply(label, lambda: Input(action, Origin(Source.MENU)), action)
