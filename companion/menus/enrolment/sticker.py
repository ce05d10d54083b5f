"""Giving a card a new sticker in mid-game, without showing the table a secret."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from companion.engine.errors import Refused
from companion.engine.game import CardGroup, Game
from companion.engine.inputs import ROWS, Input, Row
from companion.engine.notation import tidy
from companion.games.decks import CONTROL_DECK, CONTROLS, DECKS, Tag, is_control
from companion.language.text import Text, Words
from companion.menus.dialogs import Choose
from companion.menus.page import BACK, Entry, Page
from companion.scene.menu import Menu
from companion.state.commands import (
    Ask,
    AssignTag,
    CloseAll,
    Command,
    Open,
    Say,
    Several,
    Swap,
)
from companion.state.table_state import TableState

LONGEST_LIST, IN_A_PART = 12, 10
TITLE, WHICH_CARD = Text("New sticker"), Text("Which card is it?")


@dataclass(frozen=True)
class NewSticker(Page):
    """Asks which card an unknown tag is on."""

    uid: str

    def menu(self, table: TableState) -> Menu:
        has_secrets = table.match.setup.game.has_secrets
        if has_secrets:
            how = Text("Tap another card of the same kind, type it, or choose.")
        else:
            how = Text("Type it, or choose.")
        ask, hidden = Text("The card"), has_secrets or table.uses_mats
        return Menu(TITLE, WHICH_CARD, (how,), ask=ask, asks_for_secret=hidden)

    def entries(self, table: TableState) -> list[Entry]:
        game = table.match.setup.game
        cards = [entry for group in game.deck for entry in self._offers(game, group)]
        return [*cards, self._list(game, Text("A control card"), CONTROLS), BACK]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        game = table.match.setup.game
        if game.has_card(action) and not DECKS[game.name].one_of_each:
            return self._give(game, action.face)
        return None

    def on_text(self, table: TableState, line: str) -> Command | None:
        game = table.match.setup.game
        if tidy(line) not in game.cards:
            raise Refused(
                Text("That is not a card of {game}. Type it again.", game=game.title)
            )
        return self._give(game, tidy(line))

    def _give(self, game: Game, word: str) -> Command:
        deck = CONTROL_DECK.name if is_control(word) else game.name
        return Several(
            AssignTag(self.uid, (Tag(deck, self.uid, word, replacement=True),)),
            CloseAll(),
            Say(Text("The card has its new sticker. Tap it again to play it.")),
        )

    def _offers(self, game: Game, group: CardGroup) -> list[Entry]:
        if group.secret:
            label = Text("One of the {cards}, in secret", cards=group.label)
            return [Entry(label, Open(SecretPresses(group, partial(self._give, game))))]
        if len(group.cards) <= LONGEST_LIST:
            label = Text("One of the {cards}", cards=group.label)
            return [self._list(game, label, group.cards)]
        return [
            self._list(
                game,
                Text("{first} to {last}", first=part[0], last=part[-1]),
                {word: group.cards[word] for word in part},
            )
            for part in _in_parts(group, IN_A_PART)
        ]

    def _list(self, game: Game, label: Words, cards: Mapping[str, Words]) -> Entry:
        entries = [Entry(name, self._give(game, word)) for word, name in cards.items()]
        return Entry(label, Open(Choose(Menu(TITLE, WHICH_CARD), entries)))


@dataclass(frozen=True)
class SecretPresses(Page):
    """Two presses name a card, and the screen answers every pair alike."""

    group: CardGroup
    give: Callable[[str], Command]
    first: Row | None = None

    def menu(self, table: TableState) -> Menu:
        seconds = [Text("then row {row}", row=row.number) for row in ROWS]
        grid: list[tuple[Words, ...]] = [(Text("First"), *seconds)]
        for number, words in enumerate(_in_parts(self.group, len(ROWS)), start=1):
            cards = [self.group.cards[word] for word in words]
            blanks = [""] * (len(ROWS) - len(words))
            grid.append((Text("row {row}", row=number), *cards, *blanks))
        how = Text("Hide your hand. Use two row buttons, or two row cards face down.")
        big = Text("Second press") if self.first else Text("First press")
        return Menu(TITLE, big, (how,), tuple(grid), asks_for_secret=True)

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        if not isinstance(action, Row):
            return None
        if self.first is None:
            return Swap(replace(self, first=action))
        words = list(self.group.cards)
        place = (self.first.number - 1) * len(ROWS) + action.number - 1
        if place < len(words):
            return self.give(words[place])
        again = Ask(Text("No card has those two presses. Start again."))
        return Several(Swap(replace(self, first=None)), again)


def _in_parts(group: CardGroup, size: int) -> list[list[str]]:
    words = list(group.cards)
    return [words[start : start + size] for start in range(0, len(words), size)]
