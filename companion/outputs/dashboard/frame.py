"""The whole screen: the title bar, the game or a menu, the news, and the line for typing."""

import re

from rich.cells import cell_len

from companion.engine.events import Weight
from companion.engine.inputs import Control
from companion.engine.view import View
from companion.language.text import Text, Words, sentences
from companion.outputs.dashboard.canvas import Canvas
from companion.outputs.dashboard.game import paint_game
from companion.outputs.dashboard.look import Look
from companion.outputs.dashboard.menu import paint_menu
from companion.outputs.dashboard.pages import Line, paint_lines
from companion.scene.scene import Scene

SMALLEST = (80, 24)
MENU_HINT = (
    "Choose with Row 1 to 4, or with Pass (↓) and Confirm (Enter). Undo goes back."
)
_GAME_KEYS = (
    ("F1 Help", Control.HELP),
    ("F2 Undo", Control.UNDO),
    ("F3 Mend", Control.MEND),
    ("Esc Menu", Control.MENU),
)
#: A number or an ant becomes one mark, so that not even its length shows.
_MAYBE_SECRET = re.compile(r"(?<![\w@])[\daａ]\w*", re.IGNORECASE)


def paint_frame(
    scene: Scene, size: tuple[int, int], console: bool, typed: str = "", page: int = 0
) -> Canvas:
    width, height = size
    view = scene.menu.view or scene.view if scene.menu else scene.view
    names = (
        scene.menu.recap.chart
        if scene.menu and scene.menu.recap
        else view.scores
        if view
        else {}
    )
    canvas = Canvas(
        width,
        height,
        Look(console, list(names), max(14, width // 6), scene.language),
        page,
    )
    if width < SMALLEST[0] or height < SMALLEST[1]:
        _paint_too_small(canvas, scene)
    else:
        news = _news(canvas.part(1, 0, width - 2), scene)
        news_height = 4 if height >= 40 else 3 if len(news) > 2 else 2
        body = canvas.part(y=1, height=height - 2 - news_height)
        _paint_title(canvas.part(height=1).fill("bar"), scene)
        if scene.menu:
            paint_menu(body, scene.menu)
        elif scene.view:
            paint_game(
                body,
                scene.view,
                scene.pointed,
                scene.refusal is not None,
            )
        paint_lines(
            canvas.part(
                1,
                1 + body.height + (news_height > 3 >= len(news)),
                width - 2,
                news_height,
            ),
            news,
        )
    _paint_entry(canvas.part(y=max(0, height - 1)).fill("bar"), scene, typed)
    return canvas


def _paint_too_small(canvas: Canvas, scene: Scene) -> None:
    texts: list[Words] = (
        [scene.view.prompt.ask] if scene.view and not scene.menu else []
    )
    texts += [scene.answer.text] if scene.answer else []
    texts.append(
        "Make the window at least {} by {} to see the table.".format(*SMALLEST)
    )
    paint_lines(
        canvas, [(line, "gold") for text in texts for line in canvas.wrap(text)]
    )


def _paint_title(canvas: Canvas, scene: Scene) -> None:
    lost = [reader for reader in scene.readers if reader.state == "lost"]
    kinds = [reader.name.partition(":")[0] for reader in lost or scene.readers]
    all_ready = all(reader.state == "ready" for reader in scene.readers)
    state = "LOST" if lost else "ready" if all_ready else "starting"
    readers = f"Reader {kinds[0]}" if len(kinds) == 1 else f"{len(kinds)} readers"
    status = f" {readers} {state} " if kinds else " No reader: type "
    canvas.align(0, status, "bad" if lost else "bar", "right")
    title = (
        scene.menu.title
        if scene.menu
        else _game_title(scene.view, canvas.look.text(scene.view.title))
        if scene.view
        else ""
    )
    canvas.write(
        1,
        0,
        canvas.look.shorten(canvas.look.text(title), canvas.width - len(status) - 2),
        "bar",
    )


def _game_title(view: View, game: str) -> Words:
    rounds = f" of {view.options['rounds']}" if "rounds" in view.options else ""
    state = (
        "Game over"
        if view.finished
        else "Round over"
        if view.round_over
        else view.part("screen").where(view)
    )
    variant = view.options.get("variant", "standard")
    title = game if variant == "standard" else f"{game} {variant}"
    return Text(
        "{game} · Round {round}{rounds} · {state}",
        game=title,
        round=view.round,
        rounds=rounds,
        state=state,
    )


def _news(canvas: Canvas, scene: Scene) -> list[Line]:
    answer = scene.answer
    if answer and answer.is_refusal:
        return [
            (line, "bad")
            for line in canvas.wrap(Text("No! {reason}", reason=answer.text))
        ]
    view = scene.menu.view if scene.menu else scene.view
    if answer and answer.text:
        lines = [(line, "gold") for line in canvas.wrap(answer.text)]
    elif view and view.happened:
        lines = [(line, "strong") for line in _happened(canvas, view)]
    else:
        lines = [(line, "dim") for line in canvas.wrap(MENU_HINT)] if scene.menu else []
    faults = [reader.fault for reader in scene.readers if reader.fault]
    if faults and not (scene.menu and scene.menu.shows_readers):
        waiting = [
            (line, "danger")
            for line in canvas.wrap(f"Waiting for the reader. {faults[0]}")
        ]
        return (
            (lines + waiting if len(lines + waiting) <= 3 else lines)
            if scene.fresh
            else waiting
        )
    return lines


def _happened(canvas: Canvas, view: View) -> list[str]:
    """Where each card went is also drawn under it, so that is left out first."""
    whole = canvas.wrap(sentences(*view.happened))
    weighty = [
        event
        for event in view.happened
        if event.weight not in (Weight.ECHO, Weight.DETAIL)
    ]
    return (
        whole
        if len(whole) <= 2
        else canvas.wrap(sentences(*weighty or view.happened[:1]))
    )


def _paint_entry(canvas: Canvas, scene: Scene, typed: str) -> None:
    keys = [("Esc Back", Control.BACK)] if scene.menu else list(_GAME_KEYS)
    if scene.web_url and not scene.menu:
        keys.insert(-1, ("F4 Phones", Control.PHONES))
    room = canvas.width - sum(len(label) + 3 for label, _ in keys)
    if room > 20:
        x = room + 1
        for label, word in keys:
            x = canvas.button(x, 0, label, word) + 1
    else:
        room = canvas.width
    secrets = scene.view is not None and scene.view.has_secrets
    hidden = (
        scene.menu.asks_for_secret or (secrets and not scene.menu.ask)
        if scene.menu
        else secrets
    )
    if hidden and not re.match(r"\s*(totals|hands)", typed, re.IGNORECASE):
        typed = _MAYBE_SECRET.sub("■", typed)
    shown = canvas.look.text(typed)
    while shown and cell_len(shown) > room - 5:
        shown = shown[1:]
    x = canvas.write(1, 0, f"> {shown}_", "bar")
    hint = scene.menu.ask if scene.menu else "or type a card"
    if hint and not typed:
        canvas.write(
            x + 1, 0, canvas.look.shorten(canvas.look.text(hint), room - x - 1), "bar"
        )
