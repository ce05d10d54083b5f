"""Mend: the way in to every means of putting a game right."""

from dataclasses import dataclass

from companion.engine import suspects
from companion.engine.game import Correction, Game
from companion.engine.inputs import (
    CALLS,
    TOTALS,
    Action,
    Control,
    Counts,
    Input,
    Player,
)
from companion.engine.repair import Repair
from companion.language.text import Text, Words
from companion.menus.mending.ask_for_tap import how_to_type_a_card
from companion.menus.mending.check_table import CheckTable
from companion.menus.mending.choose_tap import Pointing, TapList, select
from companion.menus.mending.count_hands import count_hand
from companion.menus.mending.counts import EnterCounts
from companion.menus.mending.offers import Offer, for_last_card
from companion.menus.mending.pile_offers import for_piles
from companion.menus.page import BACK, Entry
from companion.menus.setup.reseat import Reseat
from companion.scene.menu import Menu
from companion.state.commands import Command, Open, Play, Swap
from companion.state.table_state import TableState


@dataclass(frozen=True)
class Mend(Pointing):
    """Asks what is wrong. A real card answers that too."""

    #: Looked for once, as the page opens, since that takes many replays.
    offer: Offer | None = None

    def opening(self, table: TableState) -> Command:
        line = table.playing.timeline.history
        return Swap(Mend(for_piles(line) or for_last_card(line, table.contradiction)))

    def menu(self, table: TableState) -> Menu:
        game = table.match.setup.game
        lines = [self.offer.why] if self.offer else []
        lines.append(Text("Tap the card that is wrong or was missed, or choose."))
        if game.corrections:
            lines.append(Text("To count a hand anew, tap its player's name card."))
        question = Text("What is wrong?")
        return Menu(Text("Mend"), question, tuple(lines), ask=how_to_type_a_card(game))

    def entries(self, table: TableState) -> list[Entry]:
        line, game = table.playing.timeline.history, table.match.setup.game
        counts = [EnterCounts(Text("Close this round with its totals"), TOTALS)]
        counts += [
            EnterCounts(
                correction.menu_label, correction.word, _counts(table, correction)
            )
            for correction in game.corrections
        ]
        return [
            *([self.offer.entry] if self.offer else []),
            Entry(
                Text("Mend a tap"), lambda: Open(TapList(Repair.of(line))), Control.MEND
            ),
            *_rescues(game),
            *(Entry(page.title, Open(page)) for page in counts),
            Entry(Text("Someone joins or leaves"), Open(Reseat())),
            BACK,
        ]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        corrections = table.match.setup.game.corrections
        if not corrections or not isinstance(action, Player):
            return super().on_input(table, given)
        counts = Counts(corrections[0].word, _counts(table, corrections[0]))
        return Open(count_hand(table, counts, action))

    def point_at(self, table: TableState, card: Input) -> Command:
        draft = Repair.of(table.playing.timeline.history)
        return select(table, draft, suspects.last_round_with_cards(draft), card)


def _counts(table: TableState, correction: Correction) -> tuple[int, ...]:
    return correction.counted(table.match.round.board())


def _rescues(game: Game) -> list[Entry]:
    entries = [_word(Text("Again: take back this trick or turn"), Control.AGAIN)]
    if game.inspection:
        check = Open(CheckTable())
        entries.append(Entry(game.inspection.menu_label, check, CALLS["check"]))
    if game.piles:
        entries.append(_word(Text("Piles: score by the cards taken"), CALLS["piles"]))
    return [*entries, _word(Text("Redeal: take back this round"), Control.REDEAL)]


def _word(label: Words, word: Action) -> Entry:
    return Entry(label, Play(word), word)
