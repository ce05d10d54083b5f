"""What a typed line means: words of the game, or text for the open page."""

import unicodedata
from collections.abc import Sequence

from companion.engine.errors import Refused
from companion.engine.inputs import ROWS, Action, Card, Join, Leave, Player
from companion.engine.names import find_name
from companion.engine.notation import parse, parse_line, tidy, tokens
from companion.language.text import Text
from companion.menus.navigation import steers
from companion.menus.page import Page
from companion.state.commands import Command
from companion.state.table_state import TableState
from companion.table.meaning import Pages

LONGEST_LINE = 2000
_ROW_BY_DIGIT: dict[Action, Action] = {Card(str(row.number)): row for row in ROWS}


def is_too_long(line: str) -> bool:
    return len(line) > LONGEST_LINE


def actions_in(table: TableState, line: str) -> list[Action]:
    """On a line of its own, a name with spaces needs no quotes."""
    if is_too_long(line):
        raise Refused(
            Text(
                "That line is longer than {longest} characters. Type less at once.",
                longest=LONGEST_LINE,
            )
        )
    actions = parse_line(line)
    if not table.game:
        return actions
    match whole := parse(tidy(line)):
        case Player(name) if find_name(name, table.match.seated):
            return [whole]
        case Join(name) | Leave(name) if not {"=", "#"} & set(name):
            has_cards = any(map(table.match.setup.game.has_card, actions))
            return actions if has_cards else [whole]
        case _:
            return actions


def is_for_menu(table: TableState, pages: Pages) -> bool:
    """Over notices alone there is nothing to choose, so a typed 1 is the card."""
    if not table.unfinished:
        return bool(pages)
    return any(
        not opened.page.yields_to_play or len(opened.page.entries(table)) > 1
        for opened in pages
    )


def text_command(
    table: TableState, page: Page, line: str, actions: Sequence[Action]
) -> Command | None:
    """What the page makes of the line as text. None to take it word by word."""
    if len(actions) == 1 and steers(actions[0]):
        return None
    if not _may_name_a_secret(table, actions):
        return page.on_text(table, line)
    # A page would answer a 3 and an ant differently, so it gets neither unasked.
    menu = page.menu(table)
    are_numbers = len(actions) > 1 or menu.keypad is not None
    could_be_counts = are_numbers and not table.match.round.face_down
    is_asked_for = could_be_counts or menu.asks_for_secret
    if is_asked_for and (command := page.on_text(table, line)):
        return command
    raise Refused(
        Text("A menu is open. While cards are secret, type row1 to row4 to choose.")
    )


def as_menu_action(action: Action, line: str) -> Action:
    """In a menu, a typed 2 is the second item, and 02 is the card."""
    for token in tokens(line):
        has_a_zero = unicodedata.digit(line[token.start], None) == 0
        if has_a_zero and parse(token.word) == action:
            return action
    return _ROW_BY_DIGIT.get(action, action)


def _may_name_a_secret(table: TableState, actions: Sequence[Action]) -> bool:
    if not table.unfinished:
        return False
    return not table.match.setup.game.secret_cards.isdisjoint(actions)
