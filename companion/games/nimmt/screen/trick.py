"""The trick in play: each player's card, until it goes to its row."""

from companion.engine.view import View
from companion.games.nimmt.board import NimmtBoard, TrickCard
from companion.games.nimmt.screen.cards import ink_of
from companion.painting.canvas import Canvas
from companion.painting.seats import card_back


def paint_seat(canvas: Canvas, view: View[NimmtBoard], player: str) -> None:
    place = canvas.part(width=2 * canvas.height + 3)
    if player in (view.laid or ()) or player in view.chosen:
        card_back(place)
    for play in _not_yet_placed(view):
        if play.player == player:
            pen = ink_of(play.card)
            place.fill(pen).shout(play.card, pen, like="104")


def _not_yet_placed(view: View[NimmtBoard]) -> list[TrickCard]:
    """A card that lies in its row has left its seat, as at the table."""
    if view.board.settled or view.board.piles or view.laid:
        return []
    return [play for play in view.board.trick if play.row is None]


def cards_of_nobody(view: View[NimmtBoard]) -> list[int] | None:
    if view.options["order"] != "any" or view.laying or view.board.piles:
        return None
    return [play.card for play in _not_yet_placed(view) if play.player is None]
