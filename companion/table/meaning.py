"""What an input means, given the open pages and the game. Pure: it gives a command."""

from collections.abc import Callable, Sequence

from companion.engine.errors import Refused
from companion.engine.inputs import Action, Control, Input, Origin, Player, Source
from companion.games.decks import DECKS, is_control
from companion.language.text import Name, Text
from companion.menus.enrolment.sticker import NewSticker
from companion.menus.game_menu import GameMenu
from companion.menus.how_to_play import how_to_play
from companion.menus.mending.careful import play_carefully
from companion.menus.mending.check_table import CheckTable
from companion.menus.mending.count_hands import count_hand, enter_hands
from companion.menus.mending.mend import Mend
from companion.menus.navigation import PICKS, STEPS, OpenPage
from companion.menus.page import Entry, Page
from companion.menus.settings.phones import phones
from companion.menus.setup.new_game import new_game, rematch
from companion.menus.shut_down import shut_down
from companion.scene.voice import REQUESTS
from companion.state.commands import (
    CloseAll,
    Command,
    Open,
    Play,
    PointAt,
    ReadOut,
    Refuse,
    RememberUnknown,
    Say,
    Several,
)
from companion.state.table_state import TableState
from companion.table.seating import lay_from_the_middle

Pages = Sequence[OpenPage]

#: Control cards that work from any page.
_ENTRIES: dict[Action, Callable[[TableState], Entry]] = {
    Control.NEW_GAME: new_game,
    Control.REMATCH: rematch,
    Control.SHUT_DOWN: shut_down,
}
_PAGES: dict[Action, Callable[[TableState], Page]] = {
    Control.MENU: lambda _table: GameMenu(),
    Control.MEND: lambda _table: Mend(),
    Control.CHECK: lambda _table: CheckTable(),
    Control.PHONES: phones,
    Control.HELP: lambda table: how_to_play(table.match.setup.game),
}


def command_for_tag(table: TableState, pages: Pages, origin: Origin) -> Command:
    assert origin.uid
    if pages and (command := pages[-1].page.on_tag(table, origin.uid)):
        return command
    tag = table.tag_for(origin.uid)
    if tag is None:
        return _unknown_tag(table, origin.uid, in_menu=bool(pages))
    is_foreign = table.game and tag.deck != table.match.setup.game.name
    if is_foreign and not is_control(tag.word):
        raise Refused(
            Text(
                "That card belongs to {game}, another game. Put it aside.",
                game=DECKS[tag.deck].title,
            )
        )
    return command_for(table, pages, Input(tag.action, origin))


def command_for(table: TableState, pages: Pages, given: Input) -> Command:
    """The top page has the first say, then the control cards, then the game."""
    action = given.action
    if pages and (command := pages[-1].navigate(table, action)):
        return command
    if isinstance(action, Control) and action in REQUESTS:
        return ReadOut(action)
    if table.doubt and (command := table.doubt.answer(_as_meant(table, given))):
        return command
    if action in _ENTRIES:
        return _ENTRIES[action](table).command()
    if action is Control.MENU and pages:
        return CloseAll()
    if action in _PAGES:
        return Open(_PAGES[action](table))
    if table.game and all(opened.page.yields_to_play for opened in pages):
        return _in_game(table, _as_meant(table, given))
    raise Refused(Text("A menu is open. Choose from it, or go back with Undo."))


def names_to_choose(table: TableState) -> list[Player]:
    """The prompt's choices that have no button of their own."""
    choices = table.match.prompt().choices if table.game else ()
    return [choice.action for choice in choices if isinstance(choice.action, Player)]


def _unknown_tag(table: TableState, uid: str, in_menu: bool) -> Command:
    if in_menu:
        return Refuse(Text("This tag is unknown. Enrol it under Decks."))
    offer = Text(
        "This tag is unknown. "
        "Type the card, or Confirm to make the tag its new sticker."
    )
    if table.match.prompt().offers(Control.CONFIRM):
        offer = Text("This tag is unknown. The menu can make it a new sticker.")
    return Several(RememberUnknown(uid), Refuse(offer))


def _as_meant(table: TableState, given: Input) -> Input:
    """The panel has no Confirm. Its No cheating does for one, where it is no call."""
    if given.action is not Control.HONEST or given.origin.source is not Source.BUTTON:
        return given
    prompt = table.match.prompt()
    is_asked_for = prompt.offers(Control.CONFIRM) or table.doubt
    if is_asked_for and not prompt.offers(Control.HONEST):
        return Input(Control.CONFIRM, given.origin)
    return given


def _in_game(table: TableState, given: Input) -> Command:
    action, names = given.action, names_to_choose(table)
    prompt = table.match.prompt()
    if action is Control.CONFIRM and prompt.offers(action):
        return Play(action, given.origin)
    if prompt.counts and isinstance(action, Player):
        return Open(count_hand(table, prompt.counts, action))
    if prompt.counts and action is Control.PASS:
        return enter_hands(prompt.counts)
    if names and action in STEPS:
        return _point(names, (table.pointed + STEPS[action]) % len(names))
    if action is Control.CONFIRM and table.unknown_uid:
        return Open(NewSticker(table.unknown_uid))
    if names and action in PICKS:
        return Play(names[table.pointed], given.origin)
    if action is Control.CONFIRM and table.unfinished:
        return Play(action, given.origin)
    if action is Control.CONFIRM:
        return Open(GameMenu())
    return lay_from_the_middle(table, given) or play_carefully(table, given)


def _point(names: Sequence[Player], choice: int) -> Command:
    # Confirm must now choose the name at the arrow, not make a new sticker.
    asking = Text("{player}?", player=Name(names[choice].name))
    return Several(RememberUnknown(None), PointAt(choice), Say(asking))
