"""The recap: a chart of the scores by round, and the game's highlights."""

from itertools import pairwise

from rich.cells import cell_len

from companion.engine.view import Recap
from companion.language.text import Text
from companion.outputs.dashboard.canvas import Canvas
from companion.outputs.dashboard.lettering import letter, lettered
from companion.outputs.dashboard.pages import Line, paint_lines

_ROUND_COLOURS = ("sky", "amber", "good", "paper")


def paint_recap(canvas: Canvas, recap: Recap, order: list[str] | None = None) -> None:
    canvas = canvas.part(1, 0, canvas.width - 2)
    names = order or list(recap.chart)
    lines: list[Line] = [
        (line, "felt")
        for highlight in recap.highlights
        for line in canvas.wrap(
            Text("{title}: {text}", title=highlight.title, text=highlight.text)
        )
    ]
    tall = max(
        1,
        min(
            6 if canvas.width > 150 else 4,
            (canvas.height - len(lines) - 1) // len(names),
        ),
    )
    names = names[: max(1, canvas.height - 3)]
    _chart(canvas.part(height=tall * len(names)), recap, names, tall)
    gap = tall == 1 and canvas.height > len(names) + len(lines)
    paint_lines(canvas.part(y=tall * len(names) + gap), lines)


def _chart(canvas: Canvas, recap: Recap, names: list[str], tall: int) -> None:
    """A bar for each player, in one piece for each round. Losses go left of the line."""
    large = tall > 5 and canvas.width > 150
    labels = canvas.look.labels(canvas.width // 5)
    label_width = (
        canvas.width // 5
        if large
        else 1 + max(cell_len(labels[name]) for name in names)
    )
    plain_labels = canvas.look.labels(label_width, ascii_only=True)
    total_width = 24 if large else 5
    by_round = {
        name: [now - before for before, now in pairwise((0, *recap.chart[name]))]
        for name in names
    }
    lost = max(
        -sum(score for score in scores if score < 0) for scores in by_round.values()
    )
    won = max(
        sum(score for score in scores if score > 0) for scores in by_round.values()
    )
    for index, name in enumerate(names):
        line = canvas.part(y=index * tall, height=max(1, tall - 1))
        plain = plain_labels[name]
        can_letter = large and lettered(
            plain, label_width, line.height, canvas.look.console
        )
        if can_letter:
            letter(line.part(width=label_width), plain, "strong")
        else:
            line.write(0, line.height // 2, labels[name], "strong")
        letter(
            line.part(label_width, width=total_width - 1),
            str(recap.chart[name][-1]),
            "gold",
            "100",
        )
        _bar(line.part(label_width + total_width), by_round[name], lost, lost + won)


def _bar(canvas: Canvas, scores: list[int], zero_at: int, span: int) -> None:
    scale = (canvas.width - 1) / max(1, span)
    reached = {False: zero_at, True: zero_at}
    for number, score in enumerate(scores, start=1):
        start, end = sorted(
            round(scale * at) for at in (reached[score < 0], reached[score < 0] + score)
        )
        reached[score < 0] += score
        role = _ROUND_COLOURS[(number - 1) % len(_ROUND_COLOURS)]
        piece = canvas.part(start, width=end - start).fill(role)
        captions = (f" R{number}: {score}", f" {score}", "")
        piece.align(
            piece.height // 2,
            next(text for text in captions if len(text) <= piece.width),
            role,
        )
