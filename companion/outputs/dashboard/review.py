"""The review: bars for the deal, the choices and the luck, and one play's cards."""

from collections.abc import Sequence

from rich.cells import cell_len

from companion.engine import review_texts
from companion.engine.review import (
    Highlighting,
    Review,
    ReviewedPlay,
    SketchedCard,
    SketchedLine,
)
from companion.language.text import Words
from companion.outputs.dashboard.keys import WIDEST_LIST
from companion.outputs.dashboard.pages import paged
from companion.outputs.dashboard.parts import Body, Room, TextLine
from companion.painting.canvas import Canvas, Side
from companion.painting.palette import (
    AMBER,
    BAD,
    DANGER,
    DIM,
    FELT,
    GOLD,
    GOOD,
    PAPER,
    SKY,
    STRONG,
    Ink,
)
from companion.painting.seats import card_face, players_ink
from companion.painting.wrapping import wrap

TALLEST_BAR, TALLEST_CARD, LEAST_PROSE = 6, 8, 2
TAKEN_WIDTH, LABEL_WIDTH, NOTE_WIDTH = 10, 9, 12
#: The longest row, and the largest hand.
ACROSS_THE_TABLE, ACROSS_THE_HAND = 5, 10
_INKS = {Highlighting.NONE: PAPER, Highlighting.CHOSEN: AMBER, Highlighting.BEST: GOOD}


def review_body(
    room: Room, review: Review, texts: Sequence[Words], height: int
) -> Body:
    lines = _lines(room, texts, STRONG)
    if not review.accounts:
        return Body(prose=paged(room, lines, _prose_width(room), height))
    lines += _lines(room, [review_texts.LEGEND], DIM)
    names = list(review.accounts)[: max(1, height - LEAST_PROSE - 1)]
    bar_height = max(1, min(TALLEST_BAR, (height - len(lines) - 1) // len(names)))
    picture = Canvas(room.size.width, 1 + bar_height * len(names), room.look)
    _paint_accounts(picture.part(1, 0, picture.width - 2), review, names, bar_height)
    prose = paged(room, lines, _prose_width(room), height - picture.height)
    return Body(board=picture, prose=prose)


def play_body(
    room: Room, play: ReviewedPlay, texts: Sequence[Words], height: int
) -> Body:
    lines = _lines(room, texts, STRONG)
    rows = len(play.table) + 1
    card_height = max(1, min(TALLEST_CARD, (height - len(lines) - 1) // rows))
    picture = Canvas(room.size.width, card_height * rows + 1, room.look)
    cloth = picture.part(1, 0, picture.width - 2)
    for index, line in enumerate(play.table):
        _paint_row(cloth.part(y=index * card_height, height=card_height), line)
    _paint_hand(cloth.part(y=len(play.table) * card_height), play.hand)
    prose = paged(room, lines, _prose_width(room), height - picture.height)
    return Body(board=picture, prose=prose)


def _prose_width(room: Room) -> int:
    return min(room.size.width - 2, WIDEST_LIST)


def _lines(room: Room, texts: Sequence[Words], ink: Ink = FELT) -> list[TextLine]:
    wrapped = (wrap(room.look.text(text), _prose_width(room)) for text in texts)
    return [TextLine(line, ink) for lines in wrapped for line in lines]


def _writing(bar: Ink) -> Ink:
    """In the bar's colour, on the cloth."""
    return DANGER if bar is BAD else STRONG.in_colour(bar.back)


def _paint_accounts(
    canvas: Canvas, review: Review, names: Sequence[str], bar_height: int
) -> None:
    look = canvas.look
    name_width = 3 + max(cell_len(look.label(name)) for name in names)
    parts = {name: review.accounts[name].in_whole_points() for name in names}
    most = max(abs(points) for each in parts.values() for points in each)
    bars = canvas.part(name_width + TAKEN_WIDTH + 1)
    width = bars.width // 4
    deal, choices, lucky, unlucky = (
        bars.part(column * width, width=width - 1) for column in range(4)
    )
    taken = canvas.part(name_width, width=TAKEN_WIDTH)
    taken.say(0, review_texts.TAKEN, ink=GOLD)
    deal.say(0, review_texts.DEAL, ink=_writing(SKY), side=Side.LEFT)
    choices.say(0, review_texts.CHOICES, ink=_writing(AMBER), side=Side.LEFT)
    lucky.say(0, review_texts.GOOD_LUCK, ink=_writing(GOOD), side=Side.RIGHT)
    unlucky.say(0, review_texts.BAD_LUCK, ink=_writing(BAD), side=Side.LEFT)
    bars.part(3 * width - 1, width=1).fill(DIM, "|")
    for index, name in enumerate(names):
        top, face = 1 + index * bar_height, max(1, bar_height - 1)
        pen, plate = players_ink(canvas, name), look.plate(name)
        canvas.part(width=name_width).say(
            top + face // 2, plate, ink=pen, side=Side.LEFT
        )
        total = taken.part(y=top, height=face)
        total.shout(review.accounts[name].taken, GOLD, like="88")
        from_deal, from_choices, luck = parts[name]
        luck_bar = (lucky, -luck, GOOD) if luck < 0 else (unlucky, luck, BAD)
        for column, points, ink in (
            (deal, from_deal, SKY),
            (choices, from_choices, AMBER),
            luck_bar,
        ):
            place = column.part(y=top, height=bar_height)
            _bar(place, points, max(most, 1), ink, leftwards=column is lucky)


def _bar(canvas: Canvas, points: int, most: int, ink: Ink, leftwards: bool) -> None:
    """Its number stands at its end."""
    number = str(points)
    length = round((canvas.width - len(str(most)) - 1) * max(points, 0) / most)
    start, number_at = 0, length + bool(length)
    if leftwards:
        start, number_at = canvas.width - length, canvas.width - number_at - len(number)
    face = canvas.part(start, width=length)
    if face.height > 1:
        face = card_face(face, ink)
    else:
        face.fill(_writing(ink), "■")  # whole cells would run into the next player's
    canvas.write(number_at, face.height // 2, number, _writing(ink))


def _paint_row(canvas: Canvas, line: SketchedLine) -> None:
    middle = max(0, canvas.height - 2) // 2
    canvas.part(width=LABEL_WIDTH).say(middle, line.label, ink=DIM, side=Side.LEFT)
    cards = canvas.part(LABEL_WIDTH, width=canvas.width - LABEL_WIDTH - NOTE_WIDTH)
    width = cards.width // ACROSS_THE_TABLE
    for place, card in enumerate(line.cards):
        _paint_card(cards.part(place * width, width=width - 1), card)
    note = canvas.part(LABEL_WIDTH + len(line.cards) * width)
    note.say(middle, line.note, ink=_writing(_INKS[line.highlighting]), side=Side.LEFT)


def _paint_hand(canvas: Canvas, hand: SketchedLine) -> None:
    """Its last line is for the captions."""
    height = canvas.height - 1
    label = canvas.part(width=LABEL_WIDTH)
    label.say(max(0, height - 2) // 2, hand.label, ink=GOLD, side=Side.LEFT)
    cards = canvas.part(LABEL_WIDTH)
    width = cards.width // ACROSS_THE_HAND
    for place, card in enumerate(hand.cards):
        _paint_card(cards.part(place * width, 0, width - 1, height), card)
        below, ink = cards.part(place * width, width=width), _INKS[card.highlighting]
        arrow = "▲" * bool(card.caption)
        below.say(height, card.caption, arrow, ink=_writing(ink), side=Side.LEFT)


def _paint_card(canvas: Canvas, card: SketchedCard) -> None:
    ink = _INKS[card.highlighting]
    face = card_face(canvas, ink) if canvas.height > 1 else canvas.fill(ink)
    points = "▼" * card.points
    if face.height == 1:
        face.say(0, f"{card.face} {points}", card.face, ink=ink)
        return
    face.part(height=face.height - 1).shout(card.face, ink, like="104")
    face.say(face.height - 1, points, f"{card.points}▼", ink=ink)
