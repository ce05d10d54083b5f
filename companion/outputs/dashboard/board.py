"""Shares out the board among the seats, the table, and the side beside the table."""

from dataclasses import dataclass, field

from textual.geometry import Offset

from companion.engine.view import View
from companion.games.registry import presentation_of
from companion.outputs.dashboard.parts import Body, KeyCaps, Room
from companion.outputs.dashboard.question import QuestionCard, paint_panel
from companion.outputs.dashboard.scores import paint_scores
from companion.painting.canvas import Canvas

#: Lines for numerals of 9 mm on a 7-inch display. The console's are whole cells.
FULL_TABLE, FULL_TABLE_ON_CONSOLE = 20, 23


@dataclass(frozen=True)
class BoardPlan:
    view: View
    #: The most lines that the seats may have, at the top.
    seats: int
    #: In the place of the scores.
    panel: QuestionCard | None = None
    #: At the foot of the side, where they take no line from the table.
    keys: KeyCaps = field(default_factory=KeyCaps)


def full_table(room: Room) -> int:
    """Lines that the table keeps, whatever else wants room. A window keeps none."""
    if not room.is_for_touch:
        return 0
    return FULL_TABLE_ON_CONSOLE if room.look.console else FULL_TABLE


def side_width(room: Room) -> int:
    width = room.size.width
    return width * 3 // 8 if width >= 100 else width // 3


def board_body(room: Room, canvas: Canvas, board: BoardPlan, covered: int = 0) -> Body:
    """`covered` is how many lines, from the top, are painted already."""
    presentation = presentation_of(board.view)
    table = canvas.part(y=covered)
    seats = min(board.seats, table.height - full_table(room))
    if seats > 0:
        presentation.paint_seats(table.part(height=seats), board.view)
        table = table.part(y=seats)
    edge = table.width - side_width(room)
    presentation.paint_table(table.part(width=edge), board.view)
    _paint_side(table.part(edge, height=table.height - board.keys.height), board)
    if not board.keys.keys:
        return Body(board=canvas)
    corner = Offset(edge, canvas.height - board.keys.height)
    return Body(board=canvas, items=board.keys, items_at=corner)


def _paint_side(canvas: Canvas, board: BoardPlan) -> None:
    has_keys = bool(board.keys.keys)
    if board.panel:
        paint_panel(canvas.part(width=canvas.width - has_keys), board.panel)
    elif canvas.height >= len(board.view.seated) or not has_keys:
        paint_scores(canvas.part(1, 0, canvas.width - 2), board.view)
