"""A card after the tenth trick: it, or another that was counted, was a stray."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from companion.engine.errors import Refused
from companion.engine.inputs import Action, Card, Input
from companion.engine.labels import mention
from companion.engine.move_history import MoveHistory
from companion.engine.prompts import Question
from companion.engine.repair import Repair
from companion.language.text import Text
from companion.mending.inquiry import Inquiry, Reply
from companion.mending.preview import Preview, preview
from companion.mending.slips import Discrepancy, Doubt
from companion.mending.taps import NOT_COUNTED


@dataclass(frozen=True)
class LeftOver(Doubt):
    """The round is full without this card."""

    card: Card
    steps: int

    @classmethod
    def of(cls, history: MoveHistory, card: Card) -> Self | None:
        match = history.match
        if not match.closed or match.closed.last.entered or match.ended_early:
            return None
        return cls(card, len(history.steps))

    def holds(self, history: MoveHistory) -> bool:
        return len(history.steps) == self.steps

    def question(self, history: MoveHistory) -> Question:
        ask = Text(
            "Was the {card} played in round {round}?",
            card=self.card.face,
            round=len(history.match.closed),
        )
        return Question(Text("A card too many?"), ask)

    def if_so(self, history: MoveHistory) -> Inquiry:
        draft, number = Repair.of(history), len(history.match.closed)
        stray = draft.tap_of(number, self.card)
        if stray is None:
            return one_too_many(draft, number, self.card)
        proposal = Text("The {card} counts only now.", card=self.card.face)
        return Preview(proposal).of(_played_last(draft, stray, self.card))


def left_over_card(history: MoveHistory) -> Discrepancy | None:
    """It waits at a careful table, and has become a start card at a plain one."""
    if history.match.showing_finished_round and history.waiting:
        first = history.waiting[0]
        card = None if first.is_secret else first.move.action
    elif history.steps and history.steps.last.before.showing_finished_round:
        card, history = (
            history.steps.last.move.action,
            history.before(history.steps.last),
        )
    else:
        return None
    doubt = LeftOver.of(history, card) if isinstance(card, Card) else None
    return Discrepancy.of(doubt, history)


def one_too_many(draft: Repair, number: int, card: Action) -> Inquiry:
    """Asks which of the round's cards only brushed the reader."""

    def instead_of(stray: int) -> Inquiry:
        return preview(_played_last(draft, stray, card))

    def on_card(tapped: Input) -> Inquiry:
        stray = draft.tap_of(number, tapped.action)
        if stray is None:
            raise Refused(NOT_COUNTED)
        return instead_of(stray)

    why = Text(
        "Round {round} is full without {card}. Tap the card that was counted but "
        "never played, or choose it.",
        round=number,
        card=mention(draft.game, card),
    )
    counted = (
        Reply(mention(draft.game, draft.taps[index].shown), partial(instead_of, index))
        for index in draft.cards_in(number)
    )
    return Inquiry(
        Text("Which was not played?"), (why,), tuple(counted), on_card=on_card
    )


def _played_last(draft: Repair, stray: int, card: Action) -> Repair:
    """The tap at `stray` only brushed the reader, and `card` was the round's last."""
    last = draft.cards_in(draft.taps[stray].round)[0]
    still_waiting = tuple(each for each in draft.waiting if each.move.action != card)
    return replace(draft, waiting=still_waiting).insert(last + 1, card).remove(stray)
