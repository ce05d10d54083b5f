"""The game's screen: the prompt above, the table and the scores, and the seats below."""

from rich.cells import cell_len

from companion.engine.inputs import Control, Player
from companion.engine.labels import caption
from companion.engine.prompts import Choice
from companion.engine.view import View
from companion.language.text import Words, brief
from companion.outputs.dashboard.canvas import Canvas
from companion.outputs.dashboard.lettering import lettered
from companion.outputs.dashboard.recap import paint_recap
from companion.outputs.dashboard.scores import paint_scores

LEAST_TABLE, LEAST_SEATS = 12, 4


def choices_of(view: View) -> tuple[Choice, ...]:
    return (
        (Choice(Control.REMATCH), Choice(Control.NEW_GAME))
        if view.finished
        else view.prompt.choices
    )


def paint_game(canvas: Canvas, view: View, pointed: int | None, refused: bool) -> None:
    names = canvas.look.labels(12, ascii_only=True)
    short = canvas.look.language.say(brief(view.prompt.ask), names.__getitem__)
    if view.round_over and not view.finished:
        short = f"Round {view.round} is over"
    short, role = (f"No! {short}", "bad") if refused else (short, "prompt")
    room = canvas.height - LEAST_TABLE - LEAST_SEATS
    used = paint_banner(
        canvas.part(height=room),
        short,
        view.prompt.ask,
        choices_of(view),
        pointed,
        role,
    )
    below = canvas.part(y=used + (room - used > 0))
    if view.recap:
        paint_recap(
            below, view.recap, sorted(view.scores, key=view.ranks().__getitem__)
        )
    else:
        paint_board(below, view)


def paint_board(canvas: Canvas, view: View) -> None:
    seats = max(LEAST_SEATS, canvas.height // 5 if canvas.height < 45 else 10)
    scores = max(26, canvas.width * 3 // 10)
    top = canvas.part(height=canvas.height - seats)
    view.part("screen").paint_table(top.part(width=canvas.width - scores), view)
    paint_scores(top.part(canvas.width - scores, 0, scores - 1), view)
    view.part("screen").paint_seats(canvas.part(y=top.height), view)


def paint_banner(
    canvas: Canvas,
    short: str,
    text: Words,
    choices: tuple[Choice, ...] = (),
    pointed: int | None = None,
    role: str = "prompt",
) -> int:
    """Who must do what, as large as there is room for. Gives the lines that it took."""
    look, inner = canvas.look, canvas.part(1, 0, canvas.width - 2)
    lines = inner.wrap(text)
    large = _letter_height(canvas.height - 2, look.console)
    needed = len(lines) + bool(choices)
    height = large + max(needed, 2 if large else min(3, canvas.height))
    canvas.part(height=height).fill(role)
    letters = lettered(short, inner.width, large, look.console) or []
    for y, line in enumerate(letters, start=(large - len(letters) + 1) // 2):
        inner.align(y, line, role)
    top = large if letters else min((height - len(lines)) // 2, height - needed)
    for y, line in enumerate(lines, start=top):
        inner.align(y, line, role)
    _paint_choices(canvas.part(y=height - 1), choices, pointed)
    return height


def _letter_height(spare: int, console: bool) -> int:
    """It depends on the screen and not on the prompt, so that the table does not jump about."""
    if spare > 18:
        return 7
    if console:
        return 5 if spare >= 5 else 0
    return 5 if spare >= 14 else 3 if spare > 3 else 0


def _paint_choices(
    canvas: Canvas, choices: tuple[Choice, ...], pointed: int | None
) -> None:
    if not choices:
        return
    if pointed is None:
        labels = [
            f"F{key} {canvas.look.text(caption(choice.action))}"
            for key, choice in enumerate(choices, start=5)
        ]
    else:
        names = canvas.look.labels(canvas.width // len(choices) - 3)
        labels = [
            names[choice.action.name]
            for choice in choices
            if isinstance(choice.action, Player)
        ]
    x = (canvas.width - sum(cell_len(label) + 3 for label in labels)) // 2 + 1
    for index, (choice, label) in enumerate(zip(choices, labels, strict=True)):
        after = canvas.button(
            x, 0, label, choice.action, "good" if index == pointed else "button"
        )
        if index == pointed:
            canvas.write(x, 0, "→", "good")
        x = after + 1
