"""The four rows, each with its number and what it costs."""

from dataclasses import dataclass

from companion.engine.inputs import Row
from companion.games.nimmt.board import FULL_ROW, ROW_COUNT, NimmtBoard, cost
from companion.games.nimmt.screen.cards import HEAD, paint_covered, paint_large
from companion.language.text import Text, TextIn
from companion.painting.canvas import Canvas, Side
from companion.painting.palette import BAD, CHOSEN, DANGER, DIM, FAINT, GOOD, STRONG
from companion.painting.seats import CHOICE_KEYS, card_face, empty_place

#: With this width for each card, all are drawn large.
ROOMY_CARD = 21
#: For the words above the bull heads.
COST_WIDTH = 9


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
    price = canvas.part(canvas.width - COST_WIDTH)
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
    if row.key is None:
        above_the_gap = canvas.part(height=max(1, canvas.height - 1))
        lines = canvas.wrap(Text("Row {row}", row=row.number))
        if len(lines) > above_the_gap.height:
            lines = [str(row.number)]
        above_the_gap.centre(lines, DIM)
        return
    pen, foot = CHOSEN, canvas.look.key_name(row.key)
    if row.is_pointed_at:
        pen, foot = GOOD, "→→→"
    face = card_face(canvas, pen)
    if foot and face.height > 1:
        face.say(face.height - 1, foot, ink=pen)
        face = face.part(height=face.height - 1)
    face.middle(face.width, 3).shout(row.number, pen)


def _paint_cost(canvas: Canvas, cards: tuple[int, ...]) -> None:
    """A word and a herd of bull heads. It has no face, so it is no card."""
    if not cards:
        return
    heads, pen = cost(cards), DIM
    canvas = canvas.part(height=max(2, canvas.height - 1))
    canvas.say(0, Text("costs {heads}", heads=heads), heads, ink=STRONG, side=Side.LEFT)
    herd = canvas.part(y=1)
    if len(cards) == FULL_ROW:
        pen, herd = DANGER, herd.part(height=herd.height - 1)
        full = canvas.part(y=canvas.height - 1).fill(BAD)
        full.say(0, TextIn("a row, very short", "FULL"), ink=BAD)
    for across in (5, herd.width):
        if heads <= across * herd.height:
            for y, left in enumerate(range(heads, 0, -across)):
                herd.write(0, y, HEAD * min(across, left), pen)
            return
