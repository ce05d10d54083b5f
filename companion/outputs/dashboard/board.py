"""Shares out the board between the game's table and the side beside it."""

from dataclasses import dataclass, field

from textual.geometry import Offset

from companion.engine.game import is_score_pad
from companion.engine.prompts import Question
from companion.engine.view import View
from companion.games.registry import presentation_of
from companion.language.text import Plural, Text
from companion.outputs.dashboard.parts import Body, KeyCaps, Room
from companion.outputs.dashboard.question import paint_question
from companion.outputs.dashboard.score_pad import paint_score_pad
from companion.outputs.dashboard.scores import paint_scores
from companion.outputs.dashboard.tray import paint_tray
from companion.painting.canvas import Canvas

#: Lines for numerals of 9 mm on a 7-inch display. The console's are whole cells.
FULL_TABLE, FULL_TABLE_ON_CONSOLE = 20, 23
#: Lines for the smallest large numerals.
SMALL_TABLE = 16


@dataclass(frozen=True)
class BoardPlan:
    view: View
    #: Above the scores, or in their place if they have no room.
    question: Question | None = None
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
    has_a_spare_line = canvas.height - covered > max(full_table(room), SMALL_TABLE) + 1
    table = canvas.part(y=covered + has_a_spare_line)
    edge = table.width - side_width(room)
    paint = presentation_of(board.view).paint_table
    if is_score_pad(board.view.options):
        paint = paint_score_pad
    paint(table.part(width=edge), board.view)
    _paint_side(room, table.part(edge, height=table.height - board.keys.height), board)
    if not board.keys.keys:
        return Body(board=canvas)
    corner = Offset(edge, canvas.height - board.keys.height)
    return Body(board=canvas, items=board.keys, items_at=corner)


def _paint_side(room: Room, canvas: Canvas, board: BoardPlan) -> None:
    """From the foot up: a question, cards with no place, and the players."""
    view, players = board.view, len(board.view.seated)
    if board.question:
        canvas = paint_question(canvas, board.question, leaving=players)
    canvas = canvas.part(1, 0, canvas.width - 2)
    if view.waiting:
        caption = Plural(
            "{count} card is waiting:", "{count} cards are waiting:", len(view.waiting)
        )
        canvas = paint_tray(canvas, caption, view.waiting)
    elif (loose := presentation_of(view).cards_of_nobody(view)) is not None:
        canvas = paint_tray(canvas, Text("In this trick:"), loose)
    if canvas.height >= players:
        paint_scores(room, canvas, view)
