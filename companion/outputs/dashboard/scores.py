"""Scores by round and in total, and how near each player is to the limit."""

from companion.engine.view import View
from companion.outputs.dashboard.canvas import Canvas
from companion.outputs.dashboard.lettering import letter, lettered

COLUMN, SMALL_GAUGE, SHORTEST_NAME = 4, 4, 6
TILE_HEIGHT, NARROWEST_TILE = 8, 24


def paint_scores(canvas: Canvas, view: View) -> None:
    players = (
        list(view.scores) if len(view.scores) < canvas.height else list(view.seated)
    )
    across = -(-len(players) // max(1, canvas.height // TILE_HEIGHT))
    if canvas.width // across < NARROWEST_TILE + 8 * (across == 1):
        _list(canvas, view, players)
        return
    wide = (canvas.width + 2) // across
    for index, name in enumerate(players):
        _tile(
            canvas.part(
                index % across * wide,
                index // across * TILE_HEIGHT,
                wide - 2,
                TILE_HEIGHT,
            ),
            view,
            name,
        )


def _list(canvas: Canvas, view: View, players: list[str]) -> None:
    tall = min(3, (canvas.height - 1) // len(players))
    beside = tall == 1 and view.limit is not None
    table = canvas.part(width=canvas.width - beside * (SMALL_GAUGE + 1))
    shown = list(enumerate(view.rounds, start=1))[
        -((table.width - SHORTEST_NAME) // COLUMN - 1) :
    ]
    labels = canvas.look.labels(table.width - COLUMN * (len(shown) + 1))
    table.write(0, 0, "Scores", "dim")
    table.align(
        0,
        _columns(
            *(f"R{number}{'*' * sheet.entered}" for number, sheet in shown), "All"
        ),
        "dim",
        "right",
    )
    if beside:
        canvas.align(
            0, f"/{view.limit}" if (view.limit or 0) < 1000 else "End", "dim", "right"
        )
    for index, name in enumerate(players):
        y, role = 1 + index * tall, _role(view, name)
        table.write(0, y, labels[name], role)
        table.align(
            y,
            _columns(*(sheet.scores.get(name, "-") for _, sheet in shown), ""),
            "dim",
            "right",
        )
        table.align(y, str(view.scores[name]), role, "right")
        _gauge(
            canvas.part(table.width + 1, y) if beside else canvas.part(y=y + 1),
            view,
            name,
        )


def _tile(canvas: Canvas, view: View, name: str) -> None:
    look, role = canvas.look, _role(view, name)
    rounds = [
        f"R{at}{'*' * sheet.entered} {sheet.scores.get(name, '-')}"
        for at, sheet in enumerate(view.rounds, 1)
    ]
    by_round = "  ".join(rounds[-(canvas.width // 11) :])
    canvas.write(0, 0, look.labels(canvas.width - len(by_round) - 1)[name], role)
    canvas.align(0, by_round, "dim", "right")
    total = canvas.part(
        canvas.width - min(22, max(13, canvas.width // 3 + 10)), 1, height=5
    )
    letter(total, str(view.scores[name]), role, "100")
    plain_name = look.labels(canvas.width, ascii_only=True)[name]
    for y, line in enumerate(
        lettered(plain_name, canvas.width - total.width - 2, 5, look.console) or (),
        start=1,
    ):
        canvas.write(0, y, line, role)
    _gauge(canvas.part(y=6), view, name)


def _gauge(canvas: Canvas, view: View, name: str) -> None:
    total, limit = view.scores[name], view.limit
    if limit is None:
        return
    caption = (
        ""
        if canvas.width <= SMALL_GAUGE
        else f"{limit - total:>3} left"
        if total <= limit
        else "    over"
    )
    width = canvas.width - len(caption)
    filled = min(width, width * total // (limit + 1))
    canvas.write(0, 0, "█" * filled, "danger" if 4 * total >= 3 * limit else "safe")
    canvas.write(filled, 0, "░" * (width - filled), "faint")
    canvas.write(width, 0, caption, "dim")


def _role(view: View, name: str) -> str:
    return (
        "gold"
        if name == view.prompt.player
        else "strong"
        if name in view.seated
        else "dim"
    )


def _columns(*cells: object) -> str:
    return "".join(str(cell).rjust(COLUMN) for cell in cells)
