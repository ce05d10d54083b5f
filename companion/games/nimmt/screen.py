"""6 nimmt! on the screen: the four rows, and the trick under its players' names."""

from companion.engine.inputs import ROWS
from companion.engine.view import View
from companion.games.nimmt.board import (
    FULL_ROW,
    ROW_COUNT,
    TRICKS,
    NimmtBoard,
    Play,
    bull_heads,
    cost,
)
from companion.outputs.dashboard.canvas import Canvas
from companion.outputs.dashboard.lettering import letter

_COLOURS = {1: "paper", 2: "sky", 3: "amber", 5: "bad", 7: "sly"}
WIDEST_NUMBER = "104"


def where(view: View) -> str:
    assert isinstance(view.board, NimmtBoard)
    trick = view.board.trick_number + (view.board.settled and not view.round_over)
    return f"Trick {trick} of {TRICKS}"


def paint_table(canvas: Canvas, view: View) -> None:
    board = view.board
    assert isinstance(board, NimmtBoard)
    tall = canvas.height // ROW_COUNT
    margin = max(7, canvas.width // 10)
    wide = min((canvas.width - 2 * margin + 1) // FULL_ROW, 3 * tall + 1)
    just_placed = {play.card for play in board.trick if play.row}
    for index, cards in enumerate(board.rows):
        row = canvas.part(0, index * tall, 2 * margin + FULL_ROW * wide, tall)
        if index + 1 in board.choosing:
            row.click(ROWS[index])
        _row_label(
            row.part(1, 0, margin - 2, tall - 1), index + 1, index + 1 in board.choosing
        )
        for slot in range(FULL_ROW):
            place = row.part(margin + slot * wide, 0, wide - 1)
            if slot < len(cards):
                _card(place, cards[slot], marked=cards[slot] in just_placed)
            else:
                place.part(height=tall - 1).fill("faint", "·")
        _row_cost(row.part(margin + FULL_ROW * wide, 0, margin - 1, tall - 1), cards)


def paint_seats(canvas: Canvas, view: View) -> None:
    board = view.board
    assert isinstance(board, NimmtBoard)
    wide = min(canvas.width // len(board.players), 9 * canvas.height // 2)
    labels = canvas.look.labels(wide - 1)
    owned = {play.player: play for play in board.trick}
    seats = [(name, owned.get(name)) for name in board.players]
    if view.options["order"] == "any":
        blank: list[tuple[str, Play | None]] = [("", None)] * (
            len(seats) - len(board.trick)
        )
        seats = [*((play.player or "", play) for play in board.trick), *blank]
    for index, (name, play) in enumerate(seats):
        seat = canvas.part(index * wide + 1, 0, wide - 1)
        awaited = name == view.prompt.player and not view.round_over
        seat.part(height=1).fill("chosen" if awaited else "felt")
        seat.align(0, labels.get(name, "?"), "chosen" if awaited else "strong")
        card_wide = min(seat.width, 3 * seat.height - 5)
        place = seat.part((seat.width - card_wide) // 2, 1, card_wide, seat.height - 1)
        if play:
            _card(place, play.card, edge=False)
            seat.align(seat.height - 1, *_fate(play, seat.width))
        else:
            place.part(height=place.height - 1).fill(
                "gold" if awaited else "faint", "·"
            )
            seat.align(seat.height - 1, "↑ tap" if awaited else "", "gold")


def _fate(play: Play, width: int) -> tuple[str, str]:
    if play.taken:
        long = f"row {play.row}, takes {cost(play.taken)}"
        return (
            long if len(long) <= width else f"→{play.row} +{cost(play.taken)}▼"
        ), "danger"
    return (f"→ row {play.row}" if play.row else ""), "dim"


def _card(canvas: Canvas, card: int, marked: bool = False, edge: bool = True) -> None:
    """The last line of `canvas` is the gap below the card."""
    heads = bull_heads(card)
    colour = _COLOURS[heads]
    face = canvas.part(height=canvas.height - 1).fill(colour)
    roomy = face.height > 6
    letter(
        face.part(y=roomy, height=face.height - 1 - roomy),
        str(card),
        colour,
        WIDEST_NUMBER,
    )
    face.align(
        face.height - 1,
        " ".join("▼" * heads) if face.width > 14 else "▼" * heads,
        colour,
    )
    if marked:
        face.write(0, 0, "•", colour)
    if edge and not canvas.look.console:
        canvas.part(y=face.height).fill(f"{colour} edge", "▀")


def _row_label(canvas: Canvas, number: int, choosable: bool) -> None:
    role = "chosen" if choosable else "dim"
    canvas.fill(role)
    if canvas.height < 6:
        canvas.align(0, f"Row {number}", role)
        canvas.align(1, "take?" if choosable else "", role)
    else:
        canvas.align(0, "Take row?" if choosable and canvas.width > 8 else "Row", role)
        letter(canvas.part(y=1, height=5), str(number), role)


def _row_cost(canvas: Canvas, cards: tuple[int, ...]) -> None:
    if not cards:
        return
    full = len(cards) == FULL_ROW
    role = "bad" if full else "strong"
    canvas.fill(role)
    if canvas.height < 7 or canvas.width < 8:
        canvas.align(0, f"{cost(cards)} ▼", role)
    else:
        canvas.align(0, "costs ▼", role)
        letter(canvas.part(y=1, height=5), str(cost(cards)), role, "28")
    canvas.align(canvas.height - 1, "FULL!" if full else "", role)
