"""Giving a card a new sticker in mid-game, without showing the table a secret card."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.engine.contract import Refused
from companion.engine.words import ROWS, tidy
from companion.games.decks import CONTROL_DECK, CONTROLS, DECKS, Tag, is_control
from companion.menus.desk import Desk, Entry, Page
from companion.menus.simple import Choose
from companion.scene.scene import Menu

IN_A_LIST = 12


class NewSticker(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        assert desk.unknown_uid
        self._uid = desk.unknown_uid
        self._game = desk.match.setup.game

    def menu(self) -> Menu:
        how = (
            "Tap another card of the same kind, type it, or choose."
            if self._game.has_secrets
            else "Type it, or choose."
        )
        return Menu(
            "New sticker",
            "Which card is it?",
            (how,),
            ask="The card",
            hidden=self._game.has_secrets,
        )

    def entries(self) -> list[Entry]:
        entries = []
        for group in self._game.deck:
            words = list(group.cards)
            if group.secret:
                entries.append(
                    self.opens(
                        f"One of the {group.label}, in secret",
                        partial(SecretPad, words=words, give=self.give),
                    )
                )
            elif len(words) <= IN_A_LIST:
                entries.append(self._list(f"One of the {group.label}", words))
            else:
                parts = [
                    words[start : start + 10] for start in range(0, len(words), 10)
                ]
                entries += [
                    self._list(f"{part[0]} to {part[-1]}", part) for part in parts
                ]
        return [
            *entries,
            self._list("A control card", list(CONTROLS)),
            *super().entries(),
        ]

    def on_word(self, word: str) -> bool:
        is_card = word in self._game.cards and not DECKS[self._game.name].one_of_each
        if is_card:
            self.give(word)
        return is_card

    def on_text(self, line: str) -> bool:
        if tidy(line) not in self._game.cards:
            raise Refused(f"That is not a card of {self._game.title}. Type it again.")
        self.give(tidy(line))
        return True

    def give(self, word: str) -> None:
        deck = CONTROL_DECK.name if is_control(word) else self._game.name
        self.desk.store.tags.assign(
            self._uid, [Tag(deck, self._uid, word, replacement=True)]
        )
        self.desk.unknown_uid = None
        self.desk.pages.clear()
        self.desk.say("The card has its new sticker. Tap it again to play it.")

    def _list(self, label: str, words: Sequence[str]) -> Entry:
        labels = self._game.cards | CONTROLS
        entries = [Entry(labels[word], partial(self.give, word)) for word in words]
        return self.opens(
            label,
            lambda desk: Choose(
                desk, Menu("New sticker", "Which card is it?"), entries
            ),
        )


class SecretPad(Page):
    """Two presses name a card, and the screen answers every pair alike."""

    def __init__(
        self, desk: Desk, words: Sequence[str], give: Callable[[str], None]
    ) -> None:
        super().__init__(desk)
        self._lines = [
            words[start : start + len(ROWS)]
            for start in range(0, len(words), len(ROWS))
        ]
        self._give = give
        self._first: int | None = None

    def menu(self) -> Menu:
        header = ("First", *(f"then row {number + 1}" for number in range(len(ROWS))))
        rows = [
            (f"row {number}", *line, *[""] * (len(ROWS) - len(line)))
            for number, line in enumerate(self._lines, 1)
        ]
        how = "Hide your hand. Use two row buttons, or two row cards face down."
        big = "First press" if self._first is None else "Second press"
        return Menu("New sticker", big, (how,), (header, *rows), hidden=True)

    def on_word(self, word: str) -> bool:
        if word not in ROWS:
            return False
        first, self._first = (
            self._first,
            ROWS.index(word) if self._first is None else None,
        )
        if first is not None:
            chosen = [card for line in self._lines[first : first + 1] for card in line][
                ROWS.index(word) :
            ]
            if not chosen:
                raise Refused("No card has those two presses. Start again.")
            self._give(chosen[0])
        return True
