"""A game's face: how it is worded, painted, put on the page, spoken and sounded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic

from companion.engine.events import Event, Events
from companion.engine.view import BoardT, View
from companion.language.text import Words, sentences

if TYPE_CHECKING:
    from companion.painting.canvas import Canvas
    from companion.painting.shots import Shot


@dataclass(frozen=True)
class Signal:
    """An event's tune for the buzzer, and the row to light."""

    pitches: tuple[int, ...] = ()
    row: int | None = None


class Presentation(Generic[BoardT]):
    """All that an output may ask of a game. As it stands, it shows the plain scores.

    A game's `presentation.py` overrides what it needs, and imports what paints only
    inside the methods that paint, so that a table with no screen starts quickly.
    """

    # In words

    def where(self, view: View[BoardT]) -> Words:
        """How far the round has come, for the title."""
        return ""

    def board_lines(self, view: View[BoardT]) -> Sequence[Words]:
        """The board as plain text."""
        return ()

    # On the dashboard

    def paint_seat(self, canvas: "Canvas", view: View[BoardT], player: str) -> None:
        """What that player holds or has played, below the name. Often just one line."""

    def cards_of_nobody(self, view: View[BoardT]) -> Sequence[Words] | None:
        """Cards of a trick that have no owner yet. None if there never are any."""
        return None

    def paint_table(self, canvas: "Canvas", view: View[BoardT]) -> None:
        """The table, beside the scores."""

    def shots(self, view: View[BoardT], events: Events) -> Sequence["Shot"]:
        """The pictures that play these events out, before the view is shown."""
        return ()

    def seconds_of_suspense(self, events: Events) -> float:
        """How long those pictures keep the outcome to themselves. Sounds wait too."""
        return 0

    # On the page

    def page_board(
        self, view: View[BoardT], events: Events
    ) -> Mapping[str, object] | None:
        """What the game's `page.js` draws: any JSON, with `Words` in it."""
        return None

    # Aloud

    def announce(self, event: Event) -> Words | None:
        """What the brief voice says of it. None leaves that to the event's weight."""
        return None

    def acknowledge(self, event: Event, asked: str | None) -> Words | None:
        """Something shorter, if the event only answers a question to that player."""
        return None

    def read_board(self, view: View[BoardT]) -> Words:
        """For a player who cannot see the table."""
        lines = self.board_lines(view) or (*view.happened, view.prompt.ask)
        return sentences(*lines)

    def signal(self, event: Event) -> Signal:
        return Signal()
