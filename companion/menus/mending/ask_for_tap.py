"""The page that takes the card, or other input, that an edit needs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.engine.errors import Refused
from companion.engine.game import Game
from companion.engine.inputs import Action, Counts, Input, Join, Leave, Player, Row
from companion.engine.labels import mention
from companion.engine.notation import parse, parse_line, tidy
from companion.language.text import Text, Words
from companion.menus.page import BACK, Entry, Page
from companion.scene.menu import Menu
from companion.state.commands import Command
from companion.state.table_state import TableState

MEND = Text("Mend")


def how_to_type_a_card(game: Game) -> Words | None:
    """For a page whose items have numbers too. A secret card is not asked for."""
    return None if game.has_secrets else Text("Type card 1 to 4 as 01 to 04")


@dataclass(frozen=True)
class AskForTap(Page):
    """Asks for one input, by a tap, by typing or from a list."""

    question: Words
    game: Game
    then: Callable[[Action], Command]

    def menu(self, table: TableState) -> Menu:
        return Menu(
            MEND,
            self.question,
            (Text("Tap the card, type it, or choose."),),
            ask=Text("The card"),
            asks_for_secret=self.game.has_secrets,
        )

    def entries(self, table: TableState) -> list[Entry]:
        calls = [
            Entry(self._word(call), partial(self.then, call), call)
            for call in (*self.game.calls, *self.game.declarations)
        ]
        return [*calls, BACK]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        is_a_move = isinstance(action, Player | Counts | Join | Leave)
        return self.then(action) if is_a_move or self.game.has_card(action) else None

    def on_text(self, table: TableState, line: str) -> Command | None:
        whole = parse(tidy(line))
        is_named = isinstance(whole, Player | Join | Leave)
        actions = [whole] if is_named else parse_line(line)
        if len(actions) > 1:
            raise Refused(
                Text("One card at a time, please. You can mend another tap afterwards.")
            )
        return self.on_input(table, Input(actions[0])) if actions else None

    def _word(self, call: Action) -> Words:
        if isinstance(call, Row):
            return Text("row{row}", row=call.number)
        return mention(self.game, call)
