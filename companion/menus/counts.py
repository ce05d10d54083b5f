"""Entering a number for each player: a round's totals, or a game's own counts."""

import re
from dataclasses import dataclass

from companion.engine.errors import Refused
from companion.engine.words import parse, tidy
from companion.language.text import Name, Text, Words, with_commas
from companion.menus.commands import Command, Play
from companion.menus.page import Page
from companion.menus.situation import Situation
from companion.scene.menu import Menu


@dataclass(frozen=True)
class EnterCounts(Page):
    """Takes one typed line of numbers."""

    title: Words
    #: The word before the numbers.
    of: str

    def check(self, table: Situation) -> None:
        if table.match.round.face_down:
            raise Refused(
                Text("Cards are face down. Make the call or undo them first.")
            )

    def menu(self, table: Situation) -> Menu:
        how = Text(
            "Round {round}. Type a number for each player, in this order:",
            round=table.match.round_number,
        )
        order = with_commas(map(Name, table.match.seated))
        ask = Text("Numbers, with spaces between")
        return Menu(self.title, lines=(how, order), ask=ask)

    def on_text(self, table: Situation, line: str) -> Command | None:
        if not re.match(r"[-+]?[0-9]", tidy(line)):
            return None
        numbers = map(tidy, re.findall(r"[^\s,;/，、]+", line))
        return Play(parse(f"{self.of}={'/'.join(numbers)}"))
