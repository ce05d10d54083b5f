"""Scores by round and in total, and how near each player is to the limit."""

from dataclasses import dataclass

from rich.cells import cell_len

from companion.engine.view import View
from companion.language.text import Name, Plural, Text, TextIn, Words
from companion.painting.canvas import Canvas, Side
from companion.painting.palette import DANGER, DIM, FAINT, SAFE, STRONG, Ink
from companion.painting.seats import players_ink
from companion.painting.sprites import badge_sprite, draw

TALLEST_TILE, WIDEST_TOTAL = 11, "100"
#: A tile needs this many lines for a large total, and this width for a large picture.
LARGE_FROM, PICTURE_FROM = 3, 35
PICTURE_WIDTH, SHORTEST_GAUGE, MOST_ROUNDS = 8, 4, 8


@dataclass(frozen=True)
class Standing:
    player: str
    total: int
    #: The number and the score of the latest. A star marks a score that was entered.
    rounds: tuple[tuple[int, str], ...]
    limit: int | None
    is_seated: bool


def paint_scores(canvas: Canvas, view: View) -> None:
    everyone_fits = len(view.scores) <= canvas.height
    players = list(view.scores if everyone_fits else view.seated)
    height = max(1, min(TALLEST_TILE, canvas.height // len(players)))
    for index, name in enumerate(players):
        place = canvas.part(y=index * height, height=height)
        place.stamp(_tile if height >= LARGE_FROM else _line, _standing(view, name))


def _standing(view: View, name: str) -> Standing:
    latest = range(len(view.rounds))[-MOST_ROUNDS:]
    sheets = {index + 1: view.rounds[index] for index in latest}
    rounds = tuple(
        (number, f"{sheet.scores.get(name, '-')}{'*' * sheet.entered}")
        for number, sheet in sheets.items()
    )
    return Standing(name, view.scores[name], rounds, view.limit, name in view.seated)


def _tile(canvas: Canvas, standing: Standing) -> None:
    look, pen, name = canvas.look, _ink(canvas, standing), standing.player
    if canvas.height > 4:
        canvas = canvas.part(height=canvas.height - 1)
    total_width = 12 if canvas.width < 50 else canvas.width // 3
    total = canvas.part(canvas.width - total_width)
    total.shout(standing.total, pen.in_colour(STRONG.fore), like=WIDEST_TOTAL)
    text = canvas.part(width=canvas.width - total_width - 1)
    picture = badge_sprite(look.roster.badge(name).picture.dots)
    plate = look.plate(name)
    if canvas.width >= PICTURE_FROM and canvas.height > LARGE_FROM and not look.console:
        draw(text.part(width=PICTURE_WIDTH - 1, height=4), pen, picture)
        text, plate = text.part(PICTURE_WIDTH), look.label(name)
    above = text.part(height=text.height - 2)
    if text.height > 4 and above.can_shout(Name(name)):
        above.shout(Name(name), pen, like="Mg")
        text = text.part(y=above.height)
    else:
        text = text.middle(text.width, 3)
        text.say(0, plate, Name(name), look.mark(name), ink=pen, side=Side.LEFT)
        text = text.part(y=1)
    _rounds(text.part(height=1), standing, Side.LEFT)
    _gauge(text.part(y=1), standing)


def _line(canvas: Canvas, standing: Standing) -> None:
    look, pen, name = canvas.look, _ink(canvas, standing), standing.player
    plate = look.plate(name)
    total = f" {standing.total:>3}"
    canvas.write(0, 0, plate, pen)
    canvas.say(0, total, ink=STRONG, side=Side.RIGHT)
    between = canvas.part(cell_len(plate) + 1, height=1)
    _rounds(between.part(width=between.width - len(total) - 1), standing, Side.RIGHT)
    if canvas.height > 1:
        _gauge(canvas.part(2, 1), standing)


def _rounds(canvas: Canvas, standing: Standing, side: Side) -> None:
    """As many of the latest as fit."""
    shown = ""
    for number, score in reversed(standing.rounds):
        entry = TextIn(
            "a round's score, very short", "R{round}:{score}", round=number, score=score
        )
        longer = f"{canvas.look.text(entry)} {shown}".strip()
        if cell_len(longer) > canvas.width:
            break
        shown = longer
    canvas.say(0, shown, ink=DIM, side=side)


def _gauge(canvas: Canvas, standing: Standing) -> None:
    total, limit = standing.total, standing.limit
    if limit is None:
        return
    room: Words = Plural("{count} left", "{count} left", limit - total)
    if total > limit:
        room = Text("over the limit")
    caption_width = max(8, cell_len(canvas.look.text(room)) + 1)
    width = canvas.width - caption_width
    if width < SHORTEST_GAUGE:
        canvas.say(0, room, "", ink=DANGER if total > limit else DIM, side=Side.LEFT)
        return
    filled = min(width, -(-width * total // (limit + 1)))
    canvas.write(0, 0, "█" * filled, DANGER if 4 * total >= 3 * limit else SAFE)
    canvas.write(filled, 0, "░" * (width - filled), FAINT)
    canvas.say(0, room, ink=DIM, side=Side.RIGHT)


def _ink(canvas: Canvas, standing: Standing) -> Ink:
    return players_ink(canvas, standing.player) if standing.is_seated else DIM
