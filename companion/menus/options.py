"""The options of a new game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from companion.engine.game import Game, Option
from companion.language.text import Text
from companion.menus.commands import Close, Command, Several, Swap
from companion.menus.page import Entry, Page
from companion.menus.situation import Situation
from companion.scene.menu import Menu


@dataclass(frozen=True)
class Options(Page):
    """Choosing an option steps it to its next value."""

    game: Game
    chosen: Mapping[str, str]
    #: Gives the choices to the page below, when this one closes.
    when_done: Callable[[Mapping[str, str]], Command]

    def menu(self, table: Situation) -> Menu:
        title = Text("Options for {game}", game=self.game.title)
        return Menu(title, lines=(Text("Choose an option to change it."),))

    def entries(self, table: Situation) -> list[Entry]:
        offered = [self._entry(option) for option in self.game.options if option.offers]
        return [*offered, Entry(Text("Done"), self.back())]

    def back(self) -> Command:
        return Several(Close(), self.when_done(self.chosen))

    def _entry(self, option: Option) -> Entry:
        values, value = (
            list(option.offers),
            self.chosen.get(option.name, option.default),
        )
        following = values[(values.index(value) + 1) % len(values)]
        chosen = {
            name: each for name, each in self.chosen.items() if name != option.name
        }
        if following is not None:
            chosen[option.name] = following
        label = Text(
            "{option}: {value}", option=option.label, value=option.offers[value]
        )
        return Entry(label, Swap(replace(self, chosen=chosen)))
