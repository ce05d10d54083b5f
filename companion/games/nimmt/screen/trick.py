"""The trick: each player's card, and where it went."""

from dataclasses import dataclass

from companion.engine.view import View
from companion.games.nimmt.board import NimmtBoard, Play, cost
from companion.games.nimmt.screen.cards import HEAD, ink_of
from companion.language.text import Name
from companion.painting.canvas import Canvas, Side
from companion.painting.palette import DANGER, DIM, FAINT, GOLD, STRONG
from companion.painting.seats import (
    card_back,
    card_face,
    empty_place,
    name_plate,
    seats_along,
    widest_plate,
)


@dataclass(frozen=True)
class Seat:
    #: None while nobody has said whose card it is.
    player: str | None
    play: Play | None = None
    has_laid: bool = False


def paint_trick(canvas: Canvas, view: View, board: NimmtBoard) -> None:
    seats = _seats(view, board)
    places = seats_along(canvas, len(seats))
    card_width = 2 * canvas.height + 2
    is_wide = places[0].width - card_width > widest_plate(canvas, view.seated)
    for seat, place in zip(seats, places, strict=True):
        awaited = _is_awaited(view, seat)
        if place.height < 3:
            _paint_in_a_line(place, seat)
        elif is_wide and place.height > 3:
            _paint_play(place.part(width=card_width), seat, awaited)
            beside = place.part(card_width + 1, (place.height - 2) // 2)
            _paint_owner(beside, seat, awaited, Side.LEFT)
            pen = DANGER if seat.play and seat.play.taken else DIM
            beside.say(1, *_fate(seat.play), ink=pen, side=Side.LEFT)
        else:
            _paint_owner(place, seat, awaited, Side.CENTRE)
            _paint_play(place.part(y=1), seat, awaited)


def _is_awaited(view: View, seat: Seat) -> bool:
    if view.round_over or seat.player is None:
        return False
    return seat.player == view.prompt.player and not seat.has_laid


def _paint_owner(canvas: Canvas, seat: Seat, awaited: bool, side: Side) -> None:
    if seat.player:
        name_plate(canvas, seat.player, awaited, side)
    else:
        canvas.say(0, "?", ink=DIM, side=side)


def _seats(view: View, board: NimmtBoard) -> list[Seat]:
    if view.laid:
        return [Seat(name, has_laid=name in view.laid) for name in board.players]
    if view.options["order"] == "any" and not view.laying:
        to_come = [Seat(None)] * (len(board.players) - len(board.trick))
        return [*(Seat(play.player, play) for play in board.trick), *to_come]
    plays = {play.player: play for play in board.trick}
    return [Seat(name, plays.get(name)) for name in board.players]


def _paint_in_a_line(canvas: Canvas, seat: Seat) -> None:
    card = canvas.part(width=3, height=1)
    if seat.play:
        pen = ink_of(seat.play.card)
        card.fill(pen).say(0, seat.play.card, ink=pen)
    elif seat.has_laid:
        card_back(card)
    else:
        empty_place(card, FAINT)
    if seat.player:
        wordings = Name(seat.player), canvas.look.mark(seat.player)
        canvas.part(4).say(0, *wordings, ink=STRONG, side=Side.LEFT)


def _paint_play(canvas: Canvas, seat: Seat, awaited: bool) -> None:
    if seat.play is None:
        place = canvas.part(height=canvas.height - 1)
        if seat.has_laid:
            card_back(place)
        else:
            empty_place(place, GOLD if awaited else FAINT)
        return
    card, pen = seat.play.card, ink_of(seat.play.card)
    face = card_face(canvas, pen)
    number = face.part(1, 0, face.width - 2)
    if number.can_shout(card):
        number.shout(card, pen, like="88")
    elif face.height > 1:
        face.say(0, card, ink=pen)
        face.say(1, *_fate(seat.play), ink=pen)
    else:
        face.say(0, *(f"{card} {fate}".strip() for fate in _fate(seat.play)), ink=pen)


def _fate(play: Play | None) -> list[str]:
    """Where it went and what it took, the longest wording first."""
    if play is None or play.row is None:
        return [""]
    if not play.taken:
        return [f"→{play.row}", ""]
    heads = f"+{cost(play.taken)}{HEAD}"
    return [f"→{play.row} {heads}", heads, ""]
