"""The face of 6 nimmt! Each method leads to the module that does the work."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from typing_extensions import override

from companion.engine.events import Event, Events
from companion.engine.view import View
from companion.games.nimmt import page, texts, tunes, voice
from companion.games.nimmt.board import TRICKS, NimmtBoard
from companion.games.nimmt.options import OPTIONS
from companion.games.presentation import Presentation, Signal
from companion.language.text import Text, Words, with_commas

if TYPE_CHECKING:
    from companion.painting.canvas import Canvas
    from companion.painting.shots import Shot

_VARIANTS = next(option for option in OPTIONS if option.name == "variant")


class NimmtPresentation(Presentation[NimmtBoard]):
    """The four rows or a count of the piles, and each player's card."""

    @override
    def where(self, view: View[NimmtBoard]) -> Words:
        if view.board.piles:
            return Text("Counting the piles")
        trick = min(view.board.trick_number + view.board.settled, TRICKS)
        progress = Text("Trick {trick} of {tricks}", trick=trick, tricks=TRICKS)
        variant = view.options["variant"]
        if variant == _VARIANTS.default:
            return progress
        return with_commas([progress, _VARIANTS.offers[variant]])

    @override
    def board_lines(self, view: View[NimmtBoard]) -> Sequence[Words]:
        return texts.board_lines(view.board)

    @override
    def paint_seat(self, canvas: "Canvas", view: View[NimmtBoard], player: str) -> None:
        from companion.games.nimmt.screen.trick import paint_seat

        paint_seat(canvas, view, player)

    @override
    def cards_of_nobody(self, view: View[NimmtBoard]) -> Sequence[Words] | None:
        from companion.games.nimmt.screen.trick import cards_of_nobody

        return cards_of_nobody(view)

    @override
    def paint_table(self, canvas: "Canvas", view: View[NimmtBoard]) -> None:
        from companion.games.nimmt.screen import paint_table

        paint_table(canvas, view)

    @override
    def shots(self, view: View[NimmtBoard], events: Events) -> Sequence["Shot"]:
        from companion.games.nimmt.screen.moments import shots

        return shots(view, events)

    @override
    def page_board(
        self, view: View[NimmtBoard], events: Events
    ) -> Mapping[str, object]:
        return page.board(view, events)

    @override
    def announce(self, event: Event) -> Words | None:
        return voice.announce(event)

    @override
    def acknowledge(self, event: Event, asked: str | None) -> Words | None:
        return voice.acknowledge(event, asked)

    @override
    def read_board(self, view: View[NimmtBoard]) -> Words:
        return voice.read_board(view.board)

    @override
    def signal(self, event: Event) -> Signal:
        return tunes.signal(event)


PRESENTATION = NimmtPresentation()
