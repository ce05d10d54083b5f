"""The word `check`: does the real table agree with the companion's?"""

from dataclasses import dataclass, replace

from companion.engine import suspects
from companion.engine.errors import Refused
from companion.engine.game import Inspection
from companion.engine.inputs import Action, Card, Control, Input
from companion.engine.labels import mention
from companion.engine.match import Match
from companion.engine.notation import parse_line
from companion.engine.refusals import NotInThisGame
from companion.engine.repair import Ready, Repair
from companion.language.text import Text, Words, with_commas
from companion.menus.mending.choose_tap import REVIEW
from companion.menus.mending.offers import for_missed_card, for_suspect
from companion.menus.mending.uncounted import Uncounted
from companion.menus.page import Entry, Page
from companion.scene.menu import Menu, Progress
from companion.state.commands import Close, CloseAll, Command, Open, Say, Several, Swap
from companion.state.table_state import TableState


@dataclass(frozen=True)
class CheckTable(Page):
    """Takes as many cards as the game expects. Nothing is stored."""

    tapped: tuple[Card, ...] = ()

    def check(self, table: TableState) -> None:
        if not _expected(table.match):
            raise Refused(Text("There is nothing to check now. Play on."))

    def menu(self, table: TableState) -> Menu:
        game, inspection = table.match.setup.game, _inspection(table.match)
        so_far = with_commas(mention(game, card) for card in self.tapped)
        return Menu(
            inspection.menu_label,
            inspection.ask,
            (so_far,) if self.tapped else (),
            progress=Progress(len(self.tapped), len(_expected(table.match))),
            ask=Text("The card"),
        )

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        return self._take(table, [action])

    def on_text(self, table: TableState, line: str) -> Command | None:
        return self._take(table, parse_line(line))

    def _take(self, table: TableState, actions: list[Action]) -> Command | None:
        cards = [each for each in actions if table.match.setup.game.has_card(each)]
        if not cards or len(cards) < len(actions):
            return None
        tapped = tuple(dict.fromkeys((*self.tapped, *cards)))
        expected = _expected(table.match)
        if len(tapped) < len(expected):
            return Swap(replace(self, tapped=tapped))
        if set(tapped) == expected:
            return Several(CloseAll(), Say(Text("All agree. Play on.")))
        return Several(CloseAll(), Open(_findings(table, tapped)))


@dataclass(frozen=True)
class Findings(Page):
    """The cards to move or, if the slip was at the reader, the likeliest repair."""

    yields_to_play = True
    lines: tuple[Words, ...]
    repair: Entry | None

    def menu(self, table: TableState) -> Menu:
        title = _inspection(table.match).menu_label
        return Menu(title, Text("The table differs"), self.lines)

    def entries(self, table: TableState) -> list[Entry]:
        moved = Entry(Text("Done: the cards are moved"), Close())
        if self.repair is None:
            return [moved]
        return [moved, replace(self.repair, shortcut=Control.MEND)]


def _findings(table: TableState, tapped: tuple[Card, ...]) -> Findings:
    match = table.match
    lines = _inspection(match).remedy(match.view().board, tapped)
    if match.prompt().burst:
        lines.insert(0, Text("The trick on the screen is not complete."))
    draft = Repair.of(table.playing.timeline.history)
    return Findings(tuple(lines), _likeliest_repair(draft, tapped))


def _likeliest_repair(draft: Repair, tapped: tuple[Card, ...]) -> Entry | None:
    def fits(match: Match) -> bool:
        return _expected(match) == set(tapped)

    number = suspects.last_round_with_cards(draft)
    for card in tapped:
        if suspects.tap_of(draft, number, card) is None:
            return for_missed_card(Uncounted(draft, number, card, REVIEW, fits))
    for suspect in suspects.single_slips(draft, number):
        outcome = suspect.repair.replay()
        if isinstance(outcome, Ready) and fits(outcome.match):
            return for_suspect(suspect)
    return None


def _inspection(match: Match) -> Inspection:
    game = match.setup.game
    if game.inspection is None:
        raise Refused(NotInThisGame(game.title))
    return game.inspection


def _expected(match: Match) -> frozenset[Card]:
    return _inspection(match).expected(match.view().board) or frozenset()
