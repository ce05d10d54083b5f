"""The four rows, each with its number and what it costs."""

from dataclasses import dataclass

from companion.engine.inputs import Row
from companion.games.nimmt.board import FULL_ROW, ROW_COUNT, NimmtBoard, cost
from companion.games.nimmt.screen.cards import HEAD, paint_covered, paint_large
from companion.language.text import TextIn
from companion.painting.canvas import Canvas
from companion.painting.palette import BAD, CHOSEN, DIM, FAINT, GOOD, STRONG
from companion.painting.seats import CHOICE_KEYS, card_face, empty_place

#: With this width for each card, all are drawn large.
ROOMY_CARD = 21


@dataclass(frozen=True)
class ShownRow:
    number: int
    cards: tuple[int, ...]
    has_two_ends: bool
    #: The key that chooses it, while it can be chosen.
    key: str | None
    is_pointed_at: bool


def paint_rows(canvas: Canvas, board: NimmtBoard, both_ends: bool) -> None:
    # On the console a whole line parts two rows, and the last needs none.
    gap = canvas.look.console
    height = (canvas.height + gap) // ROW_COUNT
    keys = dict(zip(board.choosing, CHOICE_KEYS, strict=False))
    for number, cards in enumerate(board.rows, start=1):
        place = canvas.part(1, (number - 1) * height, height=height)
        if number in board.choosing:
            place.click(Row(number))
        row = ShownRow(
            number, cards, both_ends, keys.get(number), number == board.pointed
        )
        place.part(height=height - gap).stamp(_paint_row, row)


def _paint_row(canvas: Canvas, row: ShownRow) -> None:
    label = canvas.part(width=max(5, canvas.width // 14))
    price = canvas.part(canvas.width - max(9, canvas.width // 8))
    width = canvas.width - label.width - price.width - 1
    last = max(0, len(row.cards) - 1)
    open_ends = {0, last} if row.has_two_ends else {last}
    _paint_label(label, row)
    _paint_cards(canvas.part(label.width + 1, 0, width), row.cards, open_ends)
    _paint_cost(price, row.cards)


def _paint_cards(canvas: Canvas, cards: tuple[int, ...], open_ends: set[int]) -> None:
    """The open ends are large. So are all, if there is room."""
    small = large = canvas.width // FULL_ROW
    if large < ROOMY_CARD:
        covered = FULL_ROW - len(open_ends)
        small = canvas.width // (covered + 3 * len(open_ends))
        large = (canvas.width - small * covered) // len(open_ends)
    x = 0
    for slot in range(FULL_ROW):
        width = large if slot in open_ends else small
        place = canvas.part(x, 0, width - 1)
        if slot >= len(cards):
            empty_place(place.part(height=place.height - 1), FAINT)
        elif width == large:
            paint_large(place, cards[slot])
        else:
            paint_covered(place, cards[slot])
        x += width


def _paint_label(canvas: Canvas, row: ShownRow) -> None:
    number = row.number
    if row.key is None:
        face = canvas.part(height=max(1, canvas.height - 1))
        face.middle(face.width, max(3, face.height // 2)).shout(number, DIM)
        return
    pen, key = (GOOD, "→→→") if row.is_pointed_at else (CHOSEN, row.key)
    face = card_face(canvas, pen)
    if face.height > 1:
        face.say(face.height - 1, key, ink=pen)
    face.part(height=max(1, face.height - 1)).shout(number, pen)


def _paint_cost(canvas: Canvas, cards: tuple[int, ...]) -> None:
    if not cards:
        return
    is_full = len(cards) == FULL_ROW
    pen = BAD if is_full else STRONG
    face = card_face(canvas.part(width=canvas.width - 1), pen)
    full = TextIn("a row, very short", "FULL")
    if face.height < 2:
        face.say(0, f"{cost(cards)}{HEAD}{'!' * is_full}", ink=pen)
        return
    face.part(height=face.height - 1).shout(cost(cards), pen, like="27")
    if is_full:
        face.say(face.height - 1, full, "!!!", ink=pen)
    else:
        face.say(face.height - 1, HEAD, ink=DIM)
