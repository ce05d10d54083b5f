"""The players: each one's picture, what they hold, and one large number."""

from dataclasses import dataclass

from rich.cells import cell_len

from companion.engine.view import View
from companion.games.registry import presentation_of
from companion.language.text import TextIn
from companion.outputs.dashboard.parts import Room
from companion.painting.canvas import Canvas, Side
from companion.painting.palette import DANGER, DIM, FAINT, SAFE, STRONG
from companion.painting.seats import name_plate, players_ink
from companion.painting.sprites import badge_sprite, draw

WIDEST_NUMBER = "100"
#: A tile needs this many lines for a large number, and this width for a large picture.
LARGE_FROM, PICTURE_FROM = 3, 35
SMALL_NUMBER_WIDTH, ROOMY_SEAT = 4, 10
POINTS_LEFT = TextIn("over the scores", "Points left")


@dataclass(frozen=True)
class ShownPlayer:
    view: View
    name: str
    #: The total, or the points left.
    number: int


def paint_scores(room: Room, canvas: Canvas, view: View) -> None:
    numbers = view.scores
    if room.points_left and (left := view.points_left()):
        numbers = left
        if canvas.height > len(view.seated):
            canvas.say(0, POINTS_LEFT, ink=DIM, side=Side.RIGHT)
            canvas = canvas.part(y=1)
    everyone_fits = len(view.scores) <= canvas.height
    names = list(view.scores if everyone_fits else view.seated)
    # No score is larger than the prompt.
    height = min(room.letter_height + 1, canvas.height // len(names))
    for index, name in enumerate(names):
        place = canvas.part(y=index * height, height=height)
        player = ShownPlayer(view, name, numbers[name])
        if height >= LARGE_FROM:
            _tile(place, player)
        else:
            _in_small_letters(place, player)


def _tile(canvas: Canvas, player: ShownPlayer) -> None:
    """The name, the seat and the gauge, between the picture and the number."""
    look, has_a_gap = canvas.look, canvas.height > LARGE_FROM
    number = canvas.part(canvas.width - max(12, canvas.width // 3))
    number = number.part(height=number.height - has_a_gap)
    number.stamp(_large_number, player.number)
    text = canvas.part(0, has_a_gap, canvas.width - number.width)
    has_a_picture = has_a_gap and canvas.width >= PICTURE_FROM and not look.console
    if has_a_picture:
        picture = text.part(width=7 * max(1, text.height // 3))
        picture.stamp(_picture, player.name)
        text = text.part(picture.width + 2)
    text = text.middle(text.width, max(3, text.height - 2))
    _name(text, player, with_mark=not has_a_picture)
    _seat(text.part(y=1, height=text.height - 2), player)
    _gauge(text.part(0, text.height - 1, text.width - 1), player)


def _large_number(canvas: Canvas, number: int) -> None:
    canvas.shout(number, STRONG, like=WIDEST_NUMBER)


def _picture(canvas: Canvas, name: str) -> None:
    dots = canvas.look.roster.badge(name).picture.dots
    draw(canvas, players_ink(canvas, name), badge_sprite(dots))


def _in_small_letters(canvas: Canvas, player: ShownPlayer) -> None:
    canvas.say(0, player.number, ink=STRONG, side=Side.RIGHT)
    plates = map(canvas.look.plate, player.view.scores)
    name_width = max(map(cell_len, plates)) + len(" ← ")
    _name(canvas.part(width=name_width), player, with_mark=True)
    before_the_number = canvas.part(width=canvas.width - SMALL_NUMBER_WIDTH)
    if canvas.height > 1 and before_the_number.width - name_width < ROOMY_SEAT:
        _seat(before_the_number.part(2, 1), player)
    else:
        _seat(before_the_number.part(name_width, height=1), player)


def _name(canvas: Canvas, player: ShownPlayer, with_mark: bool) -> None:
    view, name = player.view, player.name
    if name not in view.seated:
        canvas.say(0, canvas.look.label(name), ink=DIM, side=Side.LEFT)
        return
    is_awaited = name == view.prompt.player and not view.round_over
    name_plate(canvas, name, is_awaited, with_mark)


def _seat(canvas: Canvas, player: ShownPlayer) -> None:
    if player.name in player.view.seated:
        presentation_of(player.view).paint_seat(canvas, player.view, player.name)


def _gauge(canvas: Canvas, player: ShownPlayer) -> None:
    """How near the limit the player is."""
    total, limit = player.view.scores[player.name], player.view.limit
    if limit is None:
        return
    filled = min(canvas.width, -(-canvas.width * total // (limit + 1)))
    canvas.write(0, 0, "█" * filled, DANGER if 4 * total >= 3 * limit else SAFE)
    canvas.write(filled, 0, "░" * (canvas.width - filled), FAINT)
