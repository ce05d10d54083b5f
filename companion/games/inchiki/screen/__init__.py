"""Inchiki ha Nashi on the screen: the instruction, the play, and the hands."""

from companion.engine.view import View
from companion.games.inchiki.board import InchikiBoard
from companion.games.inchiki.facts import Headline, Outcome, Revealed
from companion.games.inchiki.screen.cards import paint_play, spread
from companion.games.inchiki.screen.moments import MOODS, Heading, paint_heading
from companion.language.text import Name, Plural, Text, TextIn
from companion.painting.canvas import Canvas, Side
from companion.painting.palette import DIM, FAINT, SKY, STRONG
from companion.painting.seats import (
    card_back,
    empty_place,
    name_plate,
    seats_along,
)

#: A seat this wide shows the backs of the hand beside their number.
WIDE_SEAT = 17


def paint_table(canvas: Canvas, view: View[InchikiBoard]) -> None:
    board = view.board
    canvas = canvas.part(1, 0, canvas.width - 2, canvas.height - 1)
    if board.reveal:
        _paint_reveal(canvas, board.reveal)
        return
    canvas = canvas.middle(canvas.width, max(canvas.height * 3 // 4, 10))
    played = _beside_instruction(canvas, board.instruction)
    if board.face_down:
        down = Plural("{count} card down", "{count} cards down", board.face_down)
        played.say(0, down, ink=DIM, side=Side.LEFT)
        count = played.part(played.width * 2 // 3, 1)
        count.shout(f"×{board.face_down}", STRONG, like="×8")
        backs = played.part(0, 1, played.width - count.width)
        for place in spread(backs, board.face_down):
            card_back(place)
    else:
        empty_place(spread(played.part(y=1), 1)[0], FAINT)


def _paint_reveal(canvas: Canvas, reveal: Revealed) -> None:
    verdict_height = max(4, canvas.height * 2 // 5 - 1)
    cards = canvas.part(height=canvas.height - verdict_height - 1)
    played = _beside_instruction(cards, reveal.instruction)
    played.say(0, Text("{player} played", player=Name(reveal.player)), ink=DIM)
    paint_play(played.part(y=1), reveal.cards, reveal.instruction, len(reveal.cards))
    heading = Heading(Headline(reveal.verdict), Outcome(reveal), MOODS[reveal.verdict])
    paint_heading(canvas.part(y=cards.height + 1), heading)


def _beside_instruction(canvas: Canvas, number: int | None) -> Canvas:
    """Paints the instruction card on the left, and gives the rest."""
    place = canvas.part(width=max(13, min(canvas.width // 4, 3 * canvas.height // 2)))
    place.say(0, TextIn("the card, short", "Instruction"), "", ink=DIM)
    card = place.part(y=1)
    if number is None:
        empty_place(card, FAINT)
    else:
        card.fill(SKY).middle(card.width - 2, card.height - 2).shout(number, SKY)
    return canvas.part(place.width + 2)


def paint_seats(canvas: Canvas, view: View[InchikiBoard]) -> None:
    board = view.board
    places = seats_along(canvas, len(board.hands))
    for (name, held), place in zip(board.hands.items(), places, strict=True):
        if place.height < 3:
            place.write(0, 0, f"{held:>2}", STRONG)
            wordings = Name(name), place.look.mark(name)
            place.part(3).say(0, *wordings, ink=DIM, side=Side.LEFT)
            continue
        name_plate(place, name, name == view.prompt.player and not view.round_over)
        _paint_hand(place.part(y=1), held)


def _paint_hand(canvas: Canvas, held: int) -> None:
    number = canvas.part(width=max(7, canvas.width // 3))
    if canvas.width < WIDE_SEAT or not number.can_shout(held):
        _paint_count(canvas, held)
        return
    number.shout(held, STRONG, like="28")
    backs = canvas.part(number.width + 1, 0, height=canvas.height - 1)
    width = max(2, min(backs.height + 1, backs.width // max(1, held)))
    for x in range(0, min(held * width, backs.width), width):
        card_back(backs.part(x, 0, width - 1))


def _paint_count(canvas: Canvas, held: int) -> None:
    if canvas.can_shout(held):
        canvas.shout(held, STRONG, like="28")
    else:
        canvas.say(0, Plural("{count} card", "{count} cards", held), held, ink=STRONG)
