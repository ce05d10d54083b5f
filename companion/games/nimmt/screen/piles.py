"""A count of the piles: each with its sum, and where it differs from the tricks."""

from collections.abc import Sequence

from rich.cells import cell_len

from companion.engine.inputs import Player
from companion.games.nimmt.board import Pile
from companion.games.nimmt.screen.cards import HEAD, paint_covered, paint_large
from companion.painting.canvas import Canvas, Side
from companion.painting.palette import DANGER, DIM, FELT, STRONG, Ink
from companion.painting.seats import name_plate

#: More piles than this stand in two columns.
MOST_IN_A_COLUMN = 5
LARGE_SUM_FROM = 3


def paint_piles(canvas: Canvas, piles: Sequence[Pile], can_be_opened: bool) -> None:
    columns = -(-len(piles) // MOST_IN_A_COLUMN)
    lines = -(-len(piles) // columns)
    width, height = canvas.width // columns, min(canvas.height // lines, 11)
    for index, pile in enumerate(piles):
        column, line = divmod(index, lines)
        place = canvas.part(column * width + 1, line * height, width - 2, height)
        if can_be_opened:
            place.click(Player(pile.player))
        _paint_pile(place.part(height=height - (height > 4)), pile)


def paint_open_pile(canvas: Canvas, piles: Sequence[Pile]) -> None:
    """Its latest cards, the last one large."""
    cards = next((pile.cards for pile in piles if pile.is_open), ())
    if not cards or canvas.height < 3:
        return
    large, small = 4 * canvas.height + 2, canvas.height + 3
    *earlier, last = cards[-(1 + (canvas.width - large - 1) // small) :]
    for index, card in enumerate(earlier):
        paint_covered(canvas.part(1 + index * small, 0, small - 1), card)
    paint_large(canvas.part(1 + len(earlier) * small, 0, large), last)


def _paint_pile(canvas: Canvas, pile: Pile) -> None:
    total = canvas.part(canvas.width - max(8, canvas.width // 5))
    if total.height >= LARGE_SUM_FROM:
        total.part(width=total.width - 1).shout(pile.heads, STRONG, like="171")
        total.say(total.height // 2, HEAD, ink=STRONG, side=Side.RIGHT)
    else:
        total.say(0, f"{pile.heads}{HEAD}", ink=STRONG, side=Side.RIGHT)
    text = canvas.part(width=canvas.width - total.width - 1)
    name_plate(text, pile.player, pile.is_open, Side.LEFT)
    differences = [
        *(f"+{card}" for card in pile.extra),
        *(f"-{card}" for card in pile.missing),
    ]
    cards = text.part(2, 1)
    if differences:
        is_begun = pile.is_open or bool(pile.cards)
        _list(cards.part(y=cards.height - 1), differences, DANGER if is_begun else DIM)
        cards = cards.part(height=cards.height - 1)
    _list(cards, [str(card) for card in pile.cards], FELT)


def _list(canvas: Canvas, items: Sequence[str], ink: Ink) -> None:
    """If they do not all fit, the first give way to dots."""
    lines = canvas.wrap(" ".join(items))
    if len(lines) > canvas.height > 0:
        lines = lines[-canvas.height :]
        while cell_len(lines[0]) > canvas.width - 4:
            lines[0] = lines[0].partition(" ")[2]
        lines[0] = f"... {lines[0]}"
    for y, line in enumerate(lines[: canvas.height]):
        canvas.write(0, y, line, ink)
