"""A trick, staged: its cards go to their rows one by one, each take on a poster."""

from dataclasses import replace
from functools import partial

from companion.engine.events import Events
from companion.engine.view import View
from companion.games.nimmt.board import FULL_ROW, NimmtBoard, TrickCard, bull_heads
from companion.games.nimmt.facts import CardPlaced, CardPlayed, RowStarted, RowTaken
from companion.games.nimmt.screen.cards import BULL, HEAD, ink_of
from companion.language.text import Name
from companion.painting.canvas import Canvas
from companion.painting.palette import BAD, PAPER
from companion.painting.seats import card_face
from companion.painting.shots import Shot, midway
from companion.painting.sprites import draw

#: Seconds for a card, and for a take.
PLACING, TAKING = 0.6, 2.2

Move = CardPlaced | RowTaken


def shots(view: View[NimmtBoard], events: Events) -> list[Shot]:
    """Made backwards, since the view already shows where everything ended up."""
    events = _since_the_last_card(events)
    moves = [event for event in events if isinstance(event, CardPlaced | RowTaken)]
    staged: list[Shot] = []
    for move in reversed(moves):
        if isinstance(move, RowTaken):
            staged.append(Shot(TAKING, midway(view, move), partial(_paint_take, move)))
        elif len(moves) > 1:
            staged.append(Shot(PLACING, midway(view, move)))
        view = _before(view, move)
    played = [event for event in events if isinstance(event, CardPlayed)]
    if played and len(moves) > 1:
        staged.append(Shot(PLACING, midway(view, played[-1])))
    return staged[::-1]


def _since_the_last_card(events: Events) -> Events:
    """Cards that waited can bring several tricks at once. The view knows the last."""
    cards = [
        at
        for at, each in enumerate(events)
        if isinstance(each, CardPlayed | RowStarted)
    ]
    return events[max(cards, default=0) :]


def _before(view: View[NimmtBoard], move: Move) -> View[NimmtBoard]:
    board = view.board
    rows = list(board.rows)
    if isinstance(move, RowTaken):
        rows[move.row - 1] = move.cards
        view = _without_heads(view, move)
    else:
        rows[move.row - 1] = tuple(c for c in rows[move.row - 1] if c != move.card)
    trick = tuple(
        TrickCard(play.card, play.player) if play.card == move.card else play
        for play in board.trick
    )
    earlier = replace(board, rows=tuple(rows), trick=trick, settled=False, choosing=())
    return replace(view, board=earlier)


def _without_heads(view: View[NimmtBoard], take: RowTaken) -> View[NimmtBoard]:
    sheet = view.rounds[-1]
    in_round = {**sheet.scores, take.player: sheet.scores[take.player] - take.heads}
    return replace(
        view,
        scores={**view.scores, take.player: view.scores[take.player] - take.heads},
        rounds=(*tuple(view.rounds)[:-1], replace(sheet, scores=in_round)),
    )


def _paint_take(take: RowTaken, canvas: Canvas) -> None:
    """Who, how many bull heads, and with which card for which."""
    canvas = canvas.fill(BAD).part(2, 1, canvas.width - 4, canvas.height - 1)
    card_height = max(4, canvas.height // 4 + 1)
    upper = canvas.part(height=canvas.height - card_height - 3)
    side = upper.width // 4
    upper.part(width=upper.width - side - 6).shout(Name(take.player), BAD, like="Mg")
    count = upper.part(upper.width - side)
    bull = count.part(height=count.height // 2)
    if draw(bull, BAD, BULL):
        count = count.part(y=bull.height)
    count.shout(f"+{take.heads}", BAD)
    canvas.part(y=upper.height, height=3).centre(canvas.wrap(take), BAD)
    _paint_taken(canvas.part(y=canvas.height - card_height), take)


def _paint_taken(canvas: Canvas, take: RowTaken) -> None:
    arrow = 4
    width = (canvas.width - arrow) // (FULL_ROW + 1)
    canvas = canvas.middle(width * (len(take.cards) + 1) + arrow)
    _paint_card(canvas.part(width=width - 1), take.card)
    canvas.part(width - 1, 0, arrow + 1).centre(["→"], BAD)
    for index, card in enumerate(take.cards, start=1):
        _paint_card(canvas.part(arrow + index * width, 0, width - 1), card)


def _paint_card(canvas: Canvas, card: int) -> None:
    # A red card would vanish on the red ground.
    pen = PAPER if ink_of(card) is BAD else ink_of(card)
    face = card_face(canvas, pen, on=BAD)
    face.part(height=face.height - 1).shout(card, pen, like="104")
    face.say(face.height - 1, HEAD * bull_heads(card), ink=pen)
