"""The recap: a chart of the scores by round, and the game's highlights."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from rich.cells import cell_len

from companion.engine.view import Highlight, Recap
from companion.language.text import Name, Text, all_of
from companion.outputs.dashboard.keys import WIDEST_LIST
from companion.outputs.dashboard.pages import paged
from companion.outputs.dashboard.parts import Body, Room, TextLine
from companion.painting.canvas import Canvas, Side
from companion.painting.palette import AMBER, DIM, FELT, GOLD, GOOD, PAPER, SKY
from companion.painting.seats import card_face, players_ink
from companion.painting.wrapping import wrap

_ROUND_INKS = (SKY, AMBER, GOOD, PAPER)
TALLEST_BAR, LEAST_PROSE = 10, 3


def recap_body(
    room: Room,
    recap: Recap,
    order: Sequence[str],
    height: int,
    gone: Sequence[str] = (),
) -> Body:
    """`order` is the players from the top down, and `gone` are those who left."""
    width = min(room.size.width - 2, WIDEST_LIST)
    highlights = list(recap.highlights)
    if gone:
        highlights.insert(0, Highlight(Text("Left early"), all_of([*map(Name, gone)])))
    lines = [
        TextLine(line, FELT)
        for each in highlights
        for line in wrap(
            room.look.text(Text("{title}: {text}", title=each.title, text=each.text)),
            width,
        )
    ]
    names = order[: max(1, height - LEAST_PROSE)]
    bar_height = max(1, min(TALLEST_BAR, (height - len(lines) - 1) // len(names)))
    chart_height = bar_height * len(names)
    gap = int(chart_height + len(lines) < height)
    chart = Canvas(room.size.width, chart_height + gap, room.look)
    _paint_chart(chart.part(1, gap, chart.width - 2), recap, names, gone, bar_height)
    return Body(board=chart, prose=paged(room, lines, width, height - chart.height))


def _paint_chart(
    canvas: Canvas,
    recap: Recap,
    names: Sequence[str],
    gone: Collection[str],
    bar_height: int,
) -> None:
    """A bar for each player, in one piece for each round. Losses go to the left."""
    look = canvas.look
    by_round = {
        name: [now - before for before, now in pairwise((0, *recap.chart[name]))]
        for name in names
    }
    lost = max(sum(max(-each, 0) for each in scores) for scores in by_round.values())
    won = max(sum(max(each, 0) for each in scores) for scores in by_round.values())
    name_width = 3 + max(cell_len(look.label(name)) for name in names)
    total_width = 6
    if bar_height > 4:
        name_width = max(name_width, canvas.width // 4)
    if bar_height > 3:
        total_width = canvas.width // 7
    for index, name in enumerate(names):
        line = canvas.part(y=index * bar_height, height=bar_height)
        writing = line.part(height=max(1, bar_height - 1))
        _paint_name(writing.part(width=name_width - 1), name, names)
        total = writing.part(name_width, width=total_width - 1)
        total.shout(recap.chart[name][-1], DIM if name in gone else GOLD, like="100")
        _bar(line.part(name_width + total_width), by_round[name], lost, lost + won)


def _paint_name(canvas: Canvas, name: str, everyone: Sequence[str]) -> None:
    look, pen = canvas.look, players_ink(canvas, name)
    if all(canvas.can_shout(Name(each)) for each in everyone):
        longest = max(map(look.label, everyone), key=cell_len)
        canvas.shout(Name(name), pen, like=longest)
    else:
        plate = look.plate(name)
        canvas.say((canvas.height - 1) // 2, plate, ink=pen, side=Side.LEFT)


def _bar(canvas: Canvas, scores: Sequence[int], zero_at: int, span: int) -> None:
    scale = canvas.width / max(1, span)
    left = right = zero_at
    for number, score in enumerate(scores, start=1):
        start = left + score if score < 0 else right
        left, right = min(left, start), max(right, start + score)
        edge, end = round(scale * start), round(scale * (start + abs(score)))
        pen = _ROUND_INKS[(number - 1) % len(_ROUND_INKS)]
        piece = canvas.part(edge, width=end - edge)
        face = card_face(piece, pen) if piece.height > 1 else piece.fill(pen)
        caption = Text("Round {round}: {score}", round=number, score=score)
        face.part(1).say(face.height // 2, caption, score, "", ink=pen)
