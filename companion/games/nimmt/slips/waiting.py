"""Cards that come before the deal's Confirm, or before a row is chosen.

They wait in sight, and count in their order once the answer is given.
"""

from dataclasses import dataclass

from companion.engine.entries import Batch
from companion.engine.inputs import Card, Control, Input, Join, Leave, Player, Row
from companion.engine.move_history import MoveHistory, Waiting
from companion.engine.prompts import Question
from companion.engine.repair import Repair
from companion.games.nimmt.board import CARDS, ROW_COUNT, TRICKS
from companion.games.nimmt.calls import NimmtCall
from companion.games.nimmt.rules import NimmtRound
from companion.language.text import Plural, Text, all_of
from companion.mending.inquiry import Sequel
from companion.mending.preview import preview
from companion.mending.slips import Doubt, Tapping


def instead_of(history: MoveHistory, tapping: Tapping) -> Batch | None:
    played, move = history.match.round, tapping.move
    if not isinstance(played, NimmtRound):
        return None
    if played.shuffling:
        return _before_confirm(history, played, tapping)
    if history.cause is None and tapping.is_on_a_pad and _is_in_deck(played, move):
        # The game's very first card lies on a mat, so the hands are being dealt there.
        return Batch((Input(NimmtCall.SHUFFLE),), (Waiting(move, is_secret=True),))
    if played.is_deciding and _is_of_the_next_trick(history, played, move):
        return Batch(waiting=_plus(history.waiting, Waiting(move)))
    return None


@dataclass(frozen=True)
class WereStartCards(Doubt):
    """A few cards came before Confirm. Most likely they only brushed the reader."""

    cards: tuple[Waiting, ...]
    round: int

    def holds(self, history: MoveHistory) -> bool:
        played = history.match.round
        is_dealt = isinstance(played, NimmtRound) and not played.shuffling
        return (
            history.match.round_number == self.round and is_dealt and not played.begun
        )

    def question(self, history: MoveHistory) -> Question:
        headline = Text("Start cards?")
        if self.cards[0].is_secret:
            return Question(
                headline, Text("Did you tap the start cards on a mat already?")
            )
        faces = [
            each.move.action.face
            for each in self.cards
            if isinstance(each.move.action, Card)
        ]
        ask = Plural(
            "Is the {cards} a start card?",
            "Are {cards} start cards?",
            len(faces),
            cards=all_of(faces),
        )
        return Question(headline, ask)

    def if_so(self, history: MoveHistory) -> Sequel:
        return Batch(waiting=self.cards)


@dataclass(frozen=True)
class BrushedFirst(Doubt):
    """More cards waited than start cards and whole tricks make. All have counted."""

    #: What would have started the rows, if the cards before only brushed the reader.
    start_cards: tuple[Card, ...]
    brushed: tuple[Card, ...]
    round: int

    def holds(self, history: MoveHistory) -> bool:
        if history.match.round_number != self.round:
            return False
        steps = history.steps_of_round(self.round)
        counted = {step.move.action for step in steps}
        return history.match.round.turns_done < 2 and counted >= {
            *self.brushed,
            *self.start_cards,
        }

    def question(self, history: MoveHistory) -> Question:
        ask = Text(
            "Did the rows start with {cards}?",
            cards=all_of(card.face for card in self.start_cards),
        )
        return Question(Text("Start cards?"), ask)

    def if_so(self, history: MoveHistory) -> Sequel:
        draft = Repair.of(history)
        for card in self.brushed:
            if (index := draft.tap_of(self.round, card)) is not None:
                draft = draft.remove(index)
        return preview(draft)


def after_confirm(before: MoveHistory, after: MoveHistory) -> Doubt | None:
    """About the cards that waited for a deal's Confirm."""
    waited, number = before.waiting, after.match.round_number
    if not waited or before.match.round.begun:
        return None
    if not after.match.round.begun:
        is_a_dealt_hand = waited[0].is_secret and len(waited) < ROW_COUNT
        return None if is_a_dealt_hand else WereStartCards(waited, number)
    actions = (each.move.action for each in waited if not each.is_secret)
    cards = tuple(action for action in actions if isinstance(action, Card))
    odd = (len(cards) - ROW_COUNT) % len(after.match.seated)
    return (
        BrushedFirst(cards[odd : odd + ROW_COUNT], cards[:odd], number) if odd else None
    )


def _before_confirm(
    history: MoveHistory, played: NimmtRound, tapping: Tapping
) -> Batch | None:
    move, cards = tapping.move, history.waiting
    if move.action is Control.CONFIRM:
        return Batch((move,)) if cards and not _start_the_rows(cards) else None
    if isinstance(move.action, Join | Leave) and not history.match.closed:
        # The first round is dealt anew, and would no longer wait by itself.
        return Batch((move, Input(NimmtCall.SHUFFLE)), cards)
    if isinstance(move.action, Row | Player) and len(cards) >= ROW_COUNT:
        return Batch(waiting=(*cards, Waiting(move)))
    if not _is_in_deck(played, move):
        return None
    if _breaks_the_run(cards, tapping):
        cards = ()
    return Batch(waiting=_plus(cards, Waiting(move, is_secret=tapping.is_on_a_pad)))


def _start_the_rows(cards: tuple[Waiting, ...]) -> bool:
    """Cards on a mat may be a hand that was dealt there, so they never do unasked."""
    return len(cards) >= ROW_COUNT and not cards[0].is_secret


def _breaks_the_run(cards: tuple[Waiting, ...], tapping: Tapping) -> bool:
    """Start cards come from one reader, while a deal goes from mat to mat."""
    if not cards or _start_the_rows(cards):
        return False
    involves_a_mat = tapping.is_on_a_pad or cards[0].is_secret
    return involves_a_mat and cards[0].move.origin.reader != tapping.move.origin.reader


def _is_of_the_next_trick(
    history: MoveHistory, played: NimmtRound, move: Input
) -> bool:
    if isinstance(move.action, Player):
        # A name may also be the chooser's, or answer whose the card is.
        question = played.prompt().question
        return bool(history.waiting) and question is not None and question.wants is Row
    if not isinstance(move.action, Card) or not _is_in_deck(played, move):
        return False
    card = CARDS[move.action.face]
    if any(card in row for row in played.rows):
        return False  # it points at its row
    may_be_a_new_deal = played.turns_done == TRICKS - 1
    return may_be_a_new_deal or card not in played.seen()


def _is_in_deck(played: NimmtRound, move: Input) -> bool:
    card = CARDS.get(move.action.face) if isinstance(move.action, Card) else None
    return card is not None and card <= played.highest_card


def _plus(cards: tuple[Waiting, ...], new: Waiting) -> tuple[Waiting, ...]:
    """A card that is tapped again waits once. Whether it was is no secret's to show."""
    if new.is_secret or not isinstance(new.move.action, Card):
        return (*cards, new)
    others = (
        each for each in cards if each.is_secret or each.move.action != new.move.action
    )
    return (*others, new)
