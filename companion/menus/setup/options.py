"""The options of a new game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from companion.engine.game import SCORE_PAD, Game, Option
from companion.engine.inputs import Card, Input, OtherTag
from companion.language.text import Text, Words
from companion.menus.entry.ask_number import AskNumber
from companion.menus.page import BACK, Entry, Open, Page, Swap
from companion.scene.menu import Menu
from companion.state.commands import Close, Command, MoveCursor, Several
from companion.state.table_state import TableState

Chosen = Mapping[str, str]


@dataclass(frozen=True)
class Options(Page):
    """Choosing an option steps it to its next value, or opens its numbers."""

    game: Game
    chosen: Chosen
    #: Gives the choices to the page below, when this one closes.
    when_done: Callable[[Chosen], Command]

    def menu(self, table: TableState) -> Menu:
        title = Text("Options for {game}", game=self.game.title)
        return Menu(title, lines=(Text("Choose an option to change it."),))

    def entries(self, table: TableState) -> list[Entry]:
        offered = [self._entry(option) for option in _offered(self.game)]
        return [Entry(Text("Done"), self.back()), *offered]

    def back(self) -> Command:
        return Several(Close(), self.when_done(self.chosen))

    def _entry(self, option: Option) -> Entry:
        value = self.chosen.get(option.name)
        label, choose = _setting(option, value), partial(self._set, option)
        if isinstance(option.allowed, range):
            return Entry(label, Open(Numbers(option, option.allowed, value, choose)))
        values = list(option.offers)
        place = values.index(value) if value in values else -1
        return Entry(label, choose(values[(place + 1) % len(values)]))

    def _set(self, option: Option, value: str | None) -> Command:
        chosen = _without_unset({**self.chosen, option.name: value})
        return Swap(replace(self, chosen=chosen))


@dataclass(frozen=True)
class Numbers(Page):
    """An option's usual numbers, and the way to any other."""

    option: Option
    allowed: range
    now: str | None
    choose: Callable[[str | None], Command]

    def opening(self, table: TableState) -> Command:
        values = list(self.option.offers)
        return MoveCursor(values.index(self.now) if self.now in values else len(values))

    def menu(self, table: TableState) -> Menu:
        return Menu(self.option.label)

    def entries(self, table: TableState) -> list[Entry]:
        usual = [
            Entry(label, self._give(value))
            for value, label in self.option.offers.items()
        ]
        return [*usual, Entry(Text("Another number"), Open(self._keypad())), BACK]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        if not isinstance(given.action, Card | OtherTag):
            return None
        keypad = self._keypad()
        command = keypad.on_input(table, given)
        return Several(Open(keypad), command) if command else None

    def _keypad(self) -> AskNumber:
        return AskNumber(
            title=self.option.label,
            question=Text("Which number?"),
            allowed=self.allowed,
            then=lambda number: self._give(str(number)),
            start=int(self.now or self.allowed[0]),
        )

    def _give(self, value: str | None) -> Command:
        return Several(Close(), self.choose(value))


def menu_options(game: Game, last_time: Chosen, is_a_pad: bool) -> Chosen:
    """As they were last time. For the rest, what each option offers first."""
    kept = {name: value for name, value in last_time.items() if value != SCORE_PAD}
    if is_a_pad and (scoring := score_pad_option(game)):
        kept[scoring.name] = SCORE_PAD
    return _without_unset(
        {
            option.name: kept.get(option.name, _usual(option))
            for option in _offered(game)
        }
    )


def score_pad_option(game: Game) -> Option | None:
    return next((each for each in game.options if SCORE_PAD in each.offers), None)


def unusual_options(game: Game, chosen: Chosen) -> list[Words]:
    return [
        _setting(option, chosen.get(option.name))
        for option in _offered(game)
        if chosen.get(option.name) != _usual(option)
    ]


def _offered(game: Game) -> list[Option]:
    return [option for option in game.options if option.offers]


def _usual(option: Option) -> str | None:
    return next(iter(option.offers))


def _setting(option: Option, value: str | None) -> Words:
    said = option.offers.get(value, value or "")
    return Text("{option}: {value}", option=option.label, value=said)


def _without_unset(values: Mapping[str, str | None]) -> Chosen:
    return {name: value for name, value in values.items() if value is not None}
