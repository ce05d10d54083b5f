"""In the table's place, where no card is tapped: each player's latest rounds."""

from rich.cells import cell_len

from companion.engine.view import View
from companion.language.grids import aligned
from companion.language.text import Text
from companion.painting.canvas import Canvas
from companion.painting.palette import DIM, STRONG

MOST_ROUNDS = 12


def paint_score_pad(canvas: Canvas, view: View) -> None:
    """As many rounds as fit."""
    canvas = canvas.part(1, 1, canvas.width - 3)
    numbers = range(1, len(view.rounds) + 1)[-MOST_ROUNDS:]
    while numbers:
        heading, *lines = _lines(canvas, view, numbers)
        if cell_len(heading) <= canvas.width:
            canvas.write(0, 0, heading, DIM)
            pitch = max(1, min(2, (canvas.height - 1) // len(lines)))
            for seat, line in enumerate(lines, start=1):
                canvas.write(0, seat * pitch, line, STRONG)
            return
        numbers = numbers[1:]


def _lines(canvas: Canvas, view: View, numbers: range) -> list[str]:
    look = canvas.look
    grid = [["", *(look.text(Text("Round {round}", round=each)) for each in numbers)]]
    for name in view.seated:
        scores = (view.rounds[number - 1].scores.get(name, "") for number in numbers)
        grid.append([look.plate(name), *map(str, scores)])
    return aligned(grid)
