"""What the voice says for a scene."""

import re

from companion.engine.view import View
from companion.language.spelling import in_ascii
from companion.scene.scene import Menu, Scene

#: Brackets would open espeak-ng's phoneme or SSML input, and control characters its commands.
_UNSPEAKABLE = re.compile(r"[^A-Za-z0-9 .,:;!?'-]+")


def speech_for(scene: Scene, before: Scene | None) -> str:
    text = " ".join(
        part if part[-1] in ".!?" else part + "."
        for part in _parts(scene, before)
        if part
    )
    seats = enumerate(scene.view.scores if scene.view else (), start=1)
    for seat, name in sorted(seats, key=lambda seated: -len(seated[1])):
        if (
            not re.search("[A-Za-z0-9]", spelt := in_ascii(name) or "")
            or not name.isascii()
        ):
            text = text.replace(
                name, spelt if re.search("[A-Za-z0-9]", spelt) else f"Player {seat}"
            )
    text = re.sub(r"[^\x00-\x7f]+", lambda run: in_ascii(run[0]) or " ", text)
    return " ".join(_UNSPEAKABLE.sub(" ", text).split())


def _parts(scene: Scene, before: Scene | None) -> list[str]:
    answer = scene.answer
    if before and not scene.fresh:
        lost, was_lost = (
            any(reader.state == "lost" for reader in each.readers)
            for each in (scene, before)
        )
        return (
            []
            if lost == was_lost
            else ["The reader is lost." if lost else "The reader is back."]
        )
    if answer and answer.kind == "refused":
        return [answer.text]
    said = [answer.text] if answer else []
    if scene.menu:
        return said + _menu_parts(scene.menu, before.menu if before else None)
    if not scene.view:
        return said
    if answer and answer.kind == "played":
        said += _news(scene.view)
    return [
        *said,
        *_prompt(
            scene.view,
            scene.pointed,
            only_pointed=bool(before and before.view == scene.view),
        ),
    ]


def _news(view: View) -> list[str]:
    """A card that is placed at once is announced once."""
    speeches = [news.speech for news in view.happened]
    return (
        speeches[1:]
        if len(speeches) > 1 and speeches[1].startswith(speeches[0])
        else speeches
    )


def _prompt(view: View, pointed: int | None, only_pointed: bool) -> list[str]:
    prompt = view.prompt
    if pointed is not None:
        return (
            [] if only_pointed else [prompt.text, prompt.choices[pointed].label + "?"]
        )
    if prompt.question:
        return [
            prompt.text,
            *(f"{choice.label} {choice.note}" for choice in prompt.choices),
        ]
    return [prompt.text if view.round_over else prompt.short]


def _menu_parts(menu: Menu, before: Menu | None) -> list[str]:
    item = menu.items[menu.cursor]
    if (
        before is None
        or before.title != menu.title
        or (before.big != menu.big and not menu.progress)
    ):
        return [menu.title, menu.big, *menu.lines, item]
    if before.big != menu.big:
        return [menu.big]
    return [item] if menu.cursor != before.cursor or not menu.progress else []
