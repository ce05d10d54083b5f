"""The face of Inchiki ha Nashi. Each method leads to the module that does the work."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from typing_extensions import override

from companion.engine.events import Event, Events
from companion.engine.view import View
from companion.games.inchiki import page, texts, timing, tunes
from companion.games.inchiki.board import InchikiBoard
from companion.games.presentation import Presentation, Signal
from companion.language.text import Name, Text, Words

if TYPE_CHECKING:
    from companion.painting.canvas import Canvas
    from companion.painting.shots import Shot


class InchikiPresentation(Presentation[InchikiBoard]):
    """The instruction and the play, or the last verdict, and each hand's size."""

    @override
    def where(self, view: View[InchikiBoard]) -> Words:
        if view.prompt.counts:
            return Text("Count the hands")
        if reveal := view.board.reveal:
            return Text("{player} played", player=Name(reveal.player))
        return Text("{player}'s turn", player=Name(view.board.player))

    @override
    def board_lines(self, view: View[InchikiBoard]) -> Sequence[Words]:
        return texts.board_lines(view.board)

    @override
    def paint_seat(
        self, canvas: "Canvas", view: View[InchikiBoard], player: str
    ) -> None:
        from companion.games.inchiki.screen import paint_hand

        paint_hand(canvas, view.board, player)

    @override
    def paint_table(self, canvas: "Canvas", view: View[InchikiBoard]) -> None:
        from companion.games.inchiki.screen import paint_table

        paint_table(canvas, view)

    @override
    def shots(self, view: View[InchikiBoard], events: Events) -> Sequence["Shot"]:
        from companion.games.inchiki.screen.moments import shots

        return shots(view, events)

    @override
    def seconds_of_suspense(self, events: Events) -> float:
        return timing.seconds_of_suspense(events)

    @override
    def page_board(
        self, view: View[InchikiBoard], events: Events
    ) -> Mapping[str, object]:
        return page.board(view, events)

    @override
    def signal(self, event: Event) -> Signal:
        return tunes.signal(event)


PRESENTATION = InchikiPresentation()
