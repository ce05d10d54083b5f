"""Inchiki ha Nashi on the screen: the instruction, the play, and the hands."""

from companion.engine.view import View
from companion.games.inchiki.board import InchikiBoard
from companion.games.inchiki.facts import AfterReveal, Headline, Revealed
from companion.games.inchiki.screen.cards import paint_play, spread
from companion.games.inchiki.screen.moments import MOODS, Heading, paint_heading
from companion.language.text import Name, Plural, Text, TextIn
from companion.painting.canvas import Canvas, Side
from companion.painting.palette import DIM, FAINT, SKY, STRONG
from companion.painting.seats import card_back, empty_place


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
        played.say(0, down, ink=STRONG)
        for place in spread(played.part(y=1), board.face_down):
            card_back(place)
    else:
        empty_place(spread(played.part(y=1), 1)[0], FAINT)


def _paint_reveal(canvas: Canvas, reveal: Revealed) -> None:
    verdict_height = max(4, canvas.height * 2 // 5 - 1)
    cards = canvas.part(height=canvas.height - verdict_height - 1)
    played = _beside_instruction(cards, reveal.instruction)
    played.say(0, Text("{player} played", player=Name(reveal.player)), ink=DIM)
    paint_play(played.part(y=1), reveal.cards, reveal.instruction, len(reveal.cards))
    heading = Heading(
        Headline(reveal.verdict), AfterReveal(reveal), MOODS[reveal.verdict]
    )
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


def paint_hand(canvas: Canvas, board: InchikiBoard, player: str) -> None:
    """How many cards are in it, and their backs if there is room for them all."""
    held = board.hands[player]
    if player == board.player:
        held = max(0, held - board.face_down)
    count = Plural("{count} card", "{count} cards", held)
    canvas.say(0, count, held, ink=STRONG, side=Side.LEFT)
    backs = canvas.part(y=1)
    width = min(backs.height + 2, backs.width // max(1, held))
    if width >= 2:
        for card in range(held):
            card_back(backs.part(card * width, 0, width - 1))
