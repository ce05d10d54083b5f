"""The slips of 6 nimmt!: what waits, what is doubted, and how it is mended."""

from typing_extensions import override

from companion.engine.inputs import Control, Input, Source
from companion.engine.move_history import MoveHistory
from companion.engine.refusals import GameIsOver, NothingToConfirm
from companion.engine.setup import Setup
from companion.games.nimmt import facts
from companion.games.nimmt.calls import NimmtCall
from companion.games.nimmt.rules import NimmtRound
from companion.games.nimmt.slips import doubts, waiting
from companion.games.nimmt.slips.checking import check_rows
from companion.games.nimmt.slips.left_over import LeftOver, left_over_card
from companion.games.nimmt.slips.missed import point_at
from companion.games.nimmt.slips.piles import piles_that_differ
from companion.language.text import Text, Words
from companion.mending.inquiry import Reply, Sequel, giving
from companion.mending.slips import Discrepancy, Doubt, Slips, Tapping


class NimmtSlips(Slips):
    """Counts what it can at once, keeps the rest waiting, and asks afterwards."""

    @override
    def before_a_rematch(self, setup: Setup) -> Input | None:
        dealt = setup.deal(setup.players, 1, None)
        is_watched = isinstance(dealt, NimmtRound) and not setup.is_score_pad
        return Input(NimmtCall.SHUFFLE) if setup.careful and is_watched else None

    @override
    def instead_of(self, history: MoveHistory, tapping: Tapping) -> Sequel | None:
        move, match = tapping.move, history.match
        if move.action is NimmtCall.CHECK:
            return check_rows(history)
        if not match.setup.careful:
            return None
        if move.action is NimmtCall.PILES and move.origin.source not in _AS_WORDS:
            return Input(NimmtCall.RECOUNT, move.origin)
        if match.finished or match.setup.is_score_pad:
            return None
        return waiting.instead_of(history, tapping)

    @override
    def doubt_after(
        self, before: MoveHistory, after: MoveHistory, tapping: Tapping
    ) -> Doubt | None:
        if tapping.move.action is Control.CONFIRM:
            return waiting.after_confirm(before, after)
        return doubts.came_too_soon(after, tapping)

    @override
    def doubt_about(
        self, history: MoveHistory, tapping: Tapping, reason: Words
    ) -> Doubt | None:
        action = tapping.move.action
        match reason:
            case facts.AlreadyPlayed(card):
                return doubts.played_already(history, card, tapping)
            case facts.NoRowToChoose() | NothingToConfirm():
                return doubts.trick_is_short(history, tapping)
            case GameIsOver() if history.start.setup.game.has_card(action):
                return LeftOver.of(history, action)
            case _:
                return super().doubt_about(history, tapping, reason)

    @override
    def finding(self, history: MoveHistory) -> Discrepancy | None:
        return piles_that_differ(history) or left_over_card(history)

    @override
    def rescues(self, history: MoveHistory) -> list[Reply]:
        return [
            giving(NimmtCall.CHECK, Text("Check the rows")),
            giving(NimmtCall.PILES, Text("Piles: score by the cards taken")),
        ]

    @override
    def point_at_card(self, history: MoveHistory, card: Input) -> Sequel:
        return point_at(history, card)


#: A typed or stored `piles` keeps the meaning that scripts and records rely on.
_AS_WORDS = (Source.KEYBOARD, Source.REPLAY)
SLIPS = NimmtSlips()
