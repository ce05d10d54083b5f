"""What a paired phone draws beyond a watcher's page: the menu, and its buttons."""

from companion.engine.inputs import Action, Control, Player
from companion.engine.view import View
from companion.formats.chart import chart_svg
from companion.games.registry import GAMES
from companion.language.text import Text, Words, sentences
from companion.outputs.web.drawing import (
    button,
    for_watchers,
    highlights,
    news,
    table_drawing,
    typesetter,
)
from companion.outputs.web.review_drawing import picture_in
from companion.scene.as_json import Json
from companion.scene.lost_pads import lost_pads_notice
from companion.scene.menu import Keypad, Menu
from companion.scene.scene import Scene

_IN_A_GAME = (Control.UNDO, Control.MEND, Control.MENU)
_AFTER_A_GAME = (Control.REMATCH, Control.NEW_GAME)
_BACK, _TO_THE_GAME = Text("Back"), Text("Back to the game")
_DELETE = Text("Delete")
_GO_BACK = {"label": _BACK, "word": Control.BACK.value}
_CLOSE = {"label": _TO_THE_GAME, "word": Control.MENU.value}


def for_remotes(scene: Scene) -> Json:
    menu, view = scene.menu, scene.view
    drawing = _in_menu(scene, menu) if menu else for_watchers(scene)
    if view and view.finished and not menu:
        drawing["choices"] = [button(action) for action in _AFTER_A_GAME]
    return drawing | {
        "id": scene.id,
        "trouble": _trouble(scene),
        "takes_cards": not menu and view is not None and _takes_cards(view),
        "controls": {
            "buttons": _buttons(scene),
            "cards": _cards(view) if view else [],
            "typing": _typing(scene),
        },
    }


def _takes_cards(view: View) -> bool:
    prompt = view.prompt
    return not (view.finished or prompt.question or prompt.counts)


def _in_menu(scene: Scene, menu: Menu) -> Json:
    """Never its QR code, which may hold the secret."""
    drawing = table_drawing(scene, menu.view, ()) if menu.view else {}
    if menu.recap:
        drawing["highlights"] = highlights(scene, menu.recap)
        drawing["chart"] = chart_svg(menu.recap.chart, scene.language, scene.roster)
    progress = menu.progress
    return drawing | {
        "state": "menu",
        "picture": picture_in(menu, scene),
        "title": menu.title if menu.big else "",
        "where": "",
        "prompt": typesetter(scene).passage(menu.big or menu.title),
        "news": news(scene, menu.view.happened if menu.view else ()),
        "menu": {
            "title": menu.title,
            # A keypad's lines tell how to work it with row cards.
            "lines": () if menu.keypad else menu.lines,
            "grid": menu.grid,
            "progress": progress and {"value": progress.done, "max": progress.total},
            "keypad": _keypad(menu.keypad) if menu.keypad else None,
            "items": _items(menu),
        },
    }


def _items(menu: Menu) -> list[Json]:
    """Without the ways back, which are always there, or what narrows a keypad down."""
    first = menu.keypad.choices if menu.keypad else 0
    languages = dict(enumerate(menu.languages))
    return [
        {
            "label": label,
            "item": item,
            "types": label == _DELETE,
            "language": languages.get(item),
        }
        for item, label in enumerate(menu.items)
        if item >= first and label not in (_BACK, _TO_THE_GAME)
    ]


def _keypad(keypad: Keypad) -> Json:
    lines = [
        [{"label": key.label, "item": key.item, "types": True} for key in line]
        for line in keypad.lines
    ]
    return {"entered": keypad.entered, "lines": lines}


def _typing(scene: Scene) -> Json:
    """Many menus of a game take a card, although they ask for no text."""
    menu, view = scene.menu, scene.view
    if menu and menu.ask:
        secret = menu.asks_for_secret
        return {"ask": menu.ask, "is_asked_for": True, "may_be_secret": secret}
    secret = view is not None and view.has_secrets
    return {
        "ask": Text("or type a card"),
        "is_asked_for": False,
        "may_be_secret": secret,
    }


def _buttons(scene: Scene) -> list[Json]:
    if scene.menu is None:
        return [button(action) for action in _IN_A_GAME]
    return [_GO_BACK, _CLOSE] if scene.view else [_GO_BACK]


def _cards(view: View) -> list[Json]:
    """Every card that could be tapped, for one whose sticker has died."""
    game = GAMES[view.game]
    groups = [
        {
            "title": group.label,
            "cards": [
                {"label": face if face.isdigit() else label, "word": face}
                for face, label in group.cards.items()
            ],
        }
        for group in game.deck
    ]
    others: list[Action] = [*map(Player, view.seated), Control.CONFIRM, *game.calls]
    buttons = [button(action) for action in dict.fromkeys(others)]
    return [*groups, {"title": Text("name cards and control cards"), "cards": buttons}]


def _trouble(scene: Scene) -> Words:
    """On a Pi with no screen, nothing else would tell of it."""
    if scene.menu and scene.menu.shows_readers:
        return ""
    faults = (reader.fault or reader.trouble for reader in scene.readers)
    return sentences(lost_pads_notice(scene), *faults)
