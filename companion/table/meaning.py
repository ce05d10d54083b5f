"""What an input means, given the open pages and the game. Pure: it gives a command."""

from collections.abc import Callable, Sequence

from companion.engine.errors import Refused
from companion.engine.inputs import (
    Action,
    Control,
    Input,
    OtherTag,
    Player,
    Source,
)
from companion.games.decks import DECKS
from companion.language.text import Name, Text, Words
from companion.mending.overview import totals_of_this_round
from companion.menus.enrolment.sticker import new_sticker
from companion.menus.game_menu import GameMenu
from companion.menus.how_to_play import how_to_play
from companion.menus.mending.inquiry_page import follow
from companion.menus.mending.mend import mend
from companion.menus.navigation import STEPS, OpenPage, as_steering
from companion.menus.page import Entry, Open, Page
from companion.menus.settings.phones import phones
from companion.menus.setup.new_game import new_game, rematch
from companion.menus.shut_down import shut_down
from companion.scene.voice import REQUESTS
from companion.state.commands import (
    CloseAll,
    Command,
    DropDoubt,
    Play,
    PointAt,
    ReadOut,
    Say,
    Several,
)
from companion.state.table_state import TableState

Pages = Sequence[OpenPage]

MENU_IS_OPEN = Text("A menu is open. Choose from it, or go back with Undo.")

#: Control cards that work from any page.
_ENTRIES: dict[Action, Callable[[TableState], Entry]] = {
    Control.NEW_GAME: new_game,
    Control.REMATCH: rematch,
    Control.SHUT_DOWN: shut_down,
}
_PAGES: dict[Action, Callable[[TableState], Page]] = {
    Control.MENU: lambda _table: GameMenu(),
    Control.MEND: mend,
    Control.PHONES: phones,
    Control.HELP: lambda table: how_to_play(table.match.setup.game),
}


def command_for(table: TableState, pages: Pages, given: Input) -> Command:
    """The top page has the first say, then the control cards, then the game."""
    action = given.action
    if pages and (command := pages[-1].navigate(table, given)):
        return command
    if isinstance(action, OtherTag):
        raise Refused(_why_no_card(table, action, in_a_menu=bool(pages)))
    if isinstance(action, Control) and action in REQUESTS:
        return ReadOut(action)
    if action in _ENTRIES:
        return _ENTRIES[action](table).command()
    if action is Control.MENU and pages:
        return CloseAll()
    if action in _PAGES:
        return Open(_PAGES[action](table))
    if table.game and all(opened.page.yields_to_play for opened in pages):
        return _in_game(table, _as_meant(table, given))
    raise Refused(MENU_IS_OPEN)


def names_to_choose(table: TableState) -> list[Player]:
    """The prompt's choices that have no button of their own."""
    choices = table.match.prompt().choices if table.game else ()
    return [choice.action for choice in choices if isinstance(choice.action, Player)]


def _why_no_card(table: TableState, tag: OtherTag, in_a_menu: bool) -> Words:
    if tag.deck:
        return Text(
            "That card belongs to {game}, another game. Put it aside.",
            game=DECKS[tag.deck].title,
        )
    if in_a_menu:
        return Text("This tag is unknown. Enrol it under Decks.")
    if table.match.prompt().offers(Control.CONFIRM):
        return Text("This tag is unknown. The menu can make it a new sticker.")
    return Text(
        "This tag is unknown. "
        "Type the card, or Confirm to make the tag its new sticker."
    )


def _as_meant(table: TableState, given: Input) -> Input:
    """The panel has no Confirm. A call's button does for one, unless it is due."""
    is_a_button = given.origin.source is Source.BUTTON
    if not is_a_button or as_steering(given.action) is not Control.CONFIRM:
        return given
    prompt = table.match.prompt()
    is_asked_for = prompt.offers(Control.CONFIRM) or table.question
    if is_asked_for and not prompt.offers(given.action):
        return Input(Control.CONFIRM, given.origin)
    return given


def _in_game(table: TableState, given: Input) -> Command:
    action, names = given.action, names_to_choose(table)
    steering = as_steering(action)
    if action is Control.CONFIRM and (command := _confirmed(table)):
        return command
    if action is Control.BACK and table.question:
        return DropDoubt()
    if names and steering in STEPS:
        return _point(names, (table.pointed + STEPS[steering]) % len(names))
    if names and steering is Control.CONFIRM:
        return Play(names[table.pointed], given.origin)
    return Play(action, given.origin)


def _confirmed(table: TableState) -> Command | None:
    """What Confirm says yes to, where that is no move of the game."""
    match = table.match
    is_asked_for = match.prompt().offers(Control.CONFIRM)
    if table.unknown_uid and not is_asked_for:
        return Open(new_sticker(table, table.unknown_uid))
    if table.doubt and table.question:
        return follow(table.doubt.if_so(table.history))
    if match.finished:
        return Open(GameMenu())
    if match.setup.is_score_pad and not match.to_confirm:
        return follow(totals_of_this_round(match))
    return None


def _point(names: Sequence[Player], choice: int) -> Command:
    asking = Text("{player}?", player=Name(names[choice].name))
    return Several(PointAt(choice), Say(asking))
