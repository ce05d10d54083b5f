"""Saving a backup to a USB stick."""

from pathlib import Path

from companion.engine.errors import Refused
from companion.language.text import Text
from companion.menus.dialogs import Choose
from companion.menus.page import Entry, Open
from companion.scene.menu import Menu
from companion.state.commands import BackUp, Close, Command, Several
from companion.storage.sticks import find_sticks

_TITLE = Text("Back up to a USB stick")


def back_up() -> Entry:
    return Entry(_TITLE, _to_a_stick)


def _to_a_stick() -> Command:
    match find_sticks():
        case []:
            raise Refused(
                Text(
                    "There is no USB stick that can be written. "
                    "Plug one in, wait a moment, and try again."
                )
            )
        case [stick]:
            return BackUp(stick)
        case sticks:
            menu = Menu(_TITLE, lines=(Text("Which stick?"),))
            return Open(Choose(menu, [_choice(stick) for stick in sticks]))


def _choice(stick: Path) -> Entry:
    return Entry(stick.name, Several(BackUp(stick), Close()))
