"""A count of the piles: each with its sum, and where it differs from the tricks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from companion.engine.inputs import Player
from companion.games.nimmt.board import Pile
from companion.games.nimmt.texts import heads
from companion.language.text import Plural, TextIn, Words, with_commas
from companion.painting.canvas import Canvas, Side
from companion.painting.palette import DANGER, FELT, GOLD, STRONG, Ink
from companion.painting.seats import name_plate

#: More piles than this stand in two columns.
MOST_IN_A_COLUMN = 5


@dataclass(frozen=True)
class PileNote:
    caption: Words
    cards: tuple[int, ...]
    ink: Ink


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


def _paint_pile(canvas: Canvas, pile: Pile) -> None:
    total = canvas.look.text(heads(pile.heads))
    if cell_len(total) + cell_len(canvas.look.plate(pile.player)) >= canvas.width:
        total = str(pile.heads)
    canvas.say(0, total, ink=STRONG, side=Side.RIGHT)
    plate = canvas.part(width=canvas.width - cell_len(total) - 1)
    name_plate(plate, pile.player, pile.is_open)
    below = canvas.part(2, 1)
    notes = list(_notes(pile))[: below.height]
    for index, note in enumerate(notes):
        is_last = index == len(notes) - 1
        _say_as_much_as_fits(below.part(y=index, height=None if is_last else 1), note)


def _notes(pile: Pile) -> Iterator[PileNote]:
    """The most pressing first. A pile that nobody has begun has nothing wrong yet."""
    if pile.extra:
        yield PileNote(TextIn("cards of a pile", "too many:"), pile.extra, DANGER)
    if pile.missing and (pile.is_open or pile.cards):
        yield PileNote(TextIn("cards of a pile", "not tapped:"), pile.missing, GOLD)
    if pile.cards:
        yield PileNote(TextIn("cards of a pile", "tapped:"), pile.cards, FELT)


def _say_as_much_as_fits(canvas: Canvas, note: PileNote) -> None:
    """The cards by their numbers, or else how many they are."""
    how_many = Plural("{count} card", "{count} cards", len(note.cards))
    for cards in (with_commas(note.cards), how_many, len(note.cards)):
        lines = canvas.wrap(
            f"{canvas.look.text(note.caption)} {canvas.look.text(cards)}"
        )
        if len(lines) <= canvas.height:
            break
    for y, line in enumerate(lines):
        canvas.write(0, y, line, note.ink)
