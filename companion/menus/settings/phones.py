"""Where phones find the table: the codes for its Wi-Fi, for pairing and to watch."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum

from companion.engine.inputs import Control
from companion.language.text import Text, Words
from companion.menus.dialogs import Choose, Notice
from companion.menus.page import BACK, Entry, Open, Page, Swap
from companion.scene.menu import Menu
from companion.state.commands import (
    Close,
    Command,
    ForgetPhones,
    MoveCursor,
    Say,
    Several,
)
from companion.state.table_state import TableState

EVERYWHERE = "0.0.0.0:8080"
_PAIRED = Text("That phone can then do all that this menu can.")
_FORGET = Text("Forget all phones")


class Code(Enum):
    """In the order in which a new phone needs them. The values are their titles."""

    WIFI = Text("Join the table's Wi-Fi")
    PAIR = Text("Pair a phone")
    WATCH = Text("Watch on a phone")


_SHOW = {
    Code.WIFI: Text("Show the Wi-Fi code"),
    Code.PAIR: Text("Show the pairing code"),
    Code.WATCH: Text("Show the code for watching"),
}


def phones(table: TableState) -> Page:
    if codes := _codes(table):
        return ShowCode(next(iter(codes)))
    advice = Text(
        'Start with --web {address}, or set web = "{address}" in settings.toml.',
        address=EVERYWHERE,
    )
    lines = (Text("The page for phones is off."), advice)
    return Notice(Menu(Code.WATCH.value, lines=lines))


def phones_entry(table: TableState) -> Entry:
    code = Code.PAIR if table.settings.remote else Code.WATCH
    return Entry(code.value, lambda: Open(phones(table)), Control.PHONES)


@dataclass(frozen=True)
class ShowCode(Page):
    """A secret is never in the lines, which are also spoken, printed and sent."""

    yields_to_play = True
    code: Code

    def opening(self, table: TableState) -> Command:
        return _showing(self.code, _codes(table))

    def menu(self, table: TableState) -> Menu:
        codes, lines = _codes(table), _how_to_use(self.code, table.web_url or "")
        qr = codes.get(self.code)
        instead = _without_the_code(self.code, qr or "")
        menu = Menu(self.code.value, lines=lines, qr=qr, in_place_of_qr=instead)
        if len(codes) == 1:
            return menu
        # The codes look alike, so the largest letters must say which this is.
        return replace(menu, title=Text("Phones"), big=self.code.value)

    def entries(self, table: TableState) -> list[Entry]:
        codes = _codes(table)
        if len(codes) == 1:
            return [BACK]
        entries = [Entry(_SHOW[code], _showing(code, codes)) for code in codes]
        if Code.PAIR in codes:
            entries.append(Entry(_FORGET, Open(_ask_before_forgetting())))
        return [*entries, BACK]


def _showing(code: Code, codes: Collection[Code]) -> Command:
    """With the arrow at the next code, so that Confirm steps through them."""
    following = (list(codes).index(code) + 1) % len(codes)
    return Several(Swap(ShowCode(code)), MoveCursor(following))


def _ask_before_forgetting() -> Page:
    """No is at the arrow, so a doubled Confirm forgets nothing."""
    consequence = Text(
        "Every phone can then only watch, until it is paired again. "
        "A phone that asks for this stays paired."
    )
    done = Say(Text("All phones are forgotten. The pairing code is new."))
    yes = Entry(Text("Yes, forget them"), Several(ForgetPhones(), Close(), done))
    no = Entry(Text("No, go back"), Close())
    return Choose(Menu(_FORGET, Text("Are you sure?"), (consequence,)), (no, yes))


def _codes(table: TableState) -> dict[Code, str]:
    texts = {
        Code.WIFI: table.phones and table.phones.wifi_code(),
        Code.PAIR: table.phones and table.phones.pairing_link(),
        Code.WATCH: table.web_url,
    }
    return {code: text for code, text in texts.items() if text}


def _how_to_use(code: Code, url: str) -> tuple[Words, ...]:
    match code:
        case Code.WIFI:
            return (
                Text("Scan the code on the table's screen, then choose the next one."),
                Text("This Wi-Fi has no internet. If the phone asks, stay connected."),
            )
        case Code.PAIR:
            return (
                Text("On the same network, scan the code on the table's screen."),
                _PAIRED,
                Text("No code in sight? The command companion pair prints it."),
            )
        case Code.WATCH:
            return (Text("On the same network, scan this or open"), url)


def _without_the_code(code: Code, link: str) -> tuple[Words, ...]:
    by_hand = Text("On the same network, type this into the phone's browser:")
    match code:
        case Code.WIFI:
            return (Text("The command companion pair prints it."),)
        case Code.PAIR:
            return by_hand, link, _PAIRED
        case Code.WATCH:
            return by_hand, link
