"""What a careful table asks about a trick, once its cards have been counted."""

from dataclasses import dataclass
from functools import partial

from companion.engine.inputs import Card
from companion.engine.move_history import MoveHistory
from companion.engine.prompts import Question
from companion.engine.repair import Repair
from companion.games.nimmt.board import TrickCard
from companion.games.nimmt.rules import NimmtRound
from companion.games.nimmt.slips.missed import point_at
from companion.language.text import Name, Text, Words, with_commas
from companion.mending.inquiry import Inquiry, Reply, Sequel
from companion.mending.preview import Preview, preview
from companion.mending.slips import Doubt, Tapping
from companion.mending.taps import one_tap

#: A card follows "at once" within this many of the table's usual gaps in a trick.
AT_ONCE = 2
#: A pause that could be one between two tricks: so many usual gaps, and seconds.
LONG_PAUSE, LEAST_SECONDS = 4, 5.0


@dataclass(frozen=True)
class OddTrick(Doubt):
    """A trick seems to have a card too few, or one that was never played."""

    round: int
    #: From 1.
    trick: int
    cards: tuple[int, ...]

    def holds(self, history: MoveHistory) -> bool:
        now = tuple(play.card for play in self._plays(history))
        is_recent = (
            history.match.round_number == self.round or not history.match.round.begun
        )
        return is_recent and now == self.cards

    def question(self, history: MoveHistory) -> Question:
        headline = Text("Trick {number}: a slip?", number=self.trick)
        ask = Text(
            "Is a card missing or wrong in trick {number}: {cards}?",
            number=self.trick,
            cards=with_commas(map(_owned, self._plays(history))),
        )
        return Question(headline, ask)

    def if_so(self, history: MoveHistory) -> Sequel:
        draft = Repair.of(history)
        strays = [
            Reply(
                Text("The {card} was not played", card=card),
                partial(_without, draft, index),
            )
            for card in self.cards
            if (index := draft.tap_of(self.round, Card(str(card)))) is not None
        ]
        return Inquiry(
            Text("Which card?"),
            (Text("Tap the card that was missed, or choose."),),
            tuple(strays),
            on_card=partial(point_at, history, suspected=self.trick),
        )

    def _plays(self, history: MoveHistory) -> tuple[TrickCard, ...]:
        played = history.match.round_at(self.round)
        if not isinstance(played, NimmtRound):
            return ()
        tricks = (*played.tricks, played.trick)
        return tricks[self.trick - 1] if self.trick <= len(tricks) else ()


@dataclass(frozen=True)
class PlayedTwice(Doubt):
    """A card is tapped that counts in an earlier trick. It may have brushed then."""

    card: int
    round: int
    #: How many steps stood when it was tapped again, and how many tricks were done.
    steps: int
    tricks_done: int
    is_on_a_pad: bool

    def holds(self, history: MoveHistory) -> bool:
        """Mend offers it until the next round has begun."""
        match = history.match
        on_show = len(match.closed) if match.is_between_rounds else match.round_number
        played = match.round_at(self.round)
        if on_show != self.round or not isinstance(played, NimmtRound):
            return False
        return len(history.steps) >= self.steps and self.card in played.seen()

    def is_put(self, history: MoveHistory) -> bool:
        is_recent = history.match.round.turns_done <= self.tricks_done + 1
        is_in_play = not history.match.is_between_rounds
        return is_recent and is_in_play and super().is_put(history)

    def question(self, history: MoveHistory) -> Question:
        headline = Text("{card}, twice?", card=self.card)
        if trick := _trick_with(history, self.round, self.card):
            ask = Text(
                "Did the {card} only brush the reader in trick {number}?",
                card=self.card,
                number=trick,
            )
        else:
            ask = Text(
                "Did the {card} only brush the reader at the start?", card=self.card
            )
        return Question(headline, ask)

    def if_so(self, history: MoveHistory) -> Sequel:
        draft, card = Repair.of(history), Card(str(self.card))
        stray = draft.tap_of(self.round, card)
        assert stray is not None
        if self.is_on_a_pad:
            return one_tap(draft, stray)  # its player laid another card then
        now = sum(tap.step is not None and tap.step < self.steps for tap in draft.taps)
        proposal = Text("The {card} counts only now.", card=self.card)
        return Preview(proposal).of(draft.insert(now, card).remove(stray))


def came_too_soon(history: MoveHistory, tapping: Tapping) -> Doubt | None:
    """A trick was completed, and the next card followed before anyone could choose.

    A pause alone proves nothing, since slow players are far more common than slips.
    """
    match = history.match
    played = match.round
    if isinstance(tapping.doubt, OddTrick) and tapping.doubt.holds(history):
        return None  # every later trick is odd too, and the first is the one to mend
    if not isinstance(played, NimmtRound) or played.options.in_turn:
        return None
    if not _follows_at_once(tapping.pauses, len(played.order)):
        return None
    if played.is_deciding and len(history.waiting) == 1:
        tricks = (*played.tricks, played.trick)
    elif played.tricks and len(played.trick) == 1:
        tricks = played.tricks
    else:
        return None
    first = max(1, len(tricks) - _odd_tricks_before(tapping.pauses, len(played.order)))
    return _odd(match.round_number, first, tricks[first - 1])


def trick_is_short(history: MoveHistory, tapping: Tapping) -> Doubt | None:
    """The table acts as if the trick were over."""
    if isinstance(tapping.doubt, OddTrick):
        return tapping.doubt
    match = history.match
    played = match.round
    if not isinstance(played, NimmtRound) or not played.trick or played.is_deciding:
        return None
    if not played.options.careful:
        return None
    return _odd(match.round_number, played.turns_done + 1, played.trick)


def played_already(history: MoveHistory, card: int, tapping: Tapping) -> Doubt | None:
    match = history.match
    played = match.round
    assert isinstance(played, NimmtRound)
    is_in_this_trick = any(play.card == card for play in played.trick)
    if is_in_this_trick:
        return trick_is_short(history, tapping)
    if history.steps.last.move.action == tapping.move.action:
        return None  # it was only tapped twice running
    steps = len(history.steps)
    return PlayedTwice(
        card, match.round_number, steps, played.turns_done, tapping.is_on_a_pad
    )


def _follows_at_once(pauses: tuple[float, ...], players: int) -> bool:
    """Compared with a long pause in or before that trick, at this table's own pace."""
    if len(pauses) <= players:
        return False
    usual = sorted(pauses)[len(pauses) // 3]
    longest = max(pauses[-1 - players : -1])
    was_long = longest >= max(LEAST_SECONDS, LONG_PAUSE * usual)
    return was_long and pauses[-1] <= AT_ONCE * usual


def _odd_tricks_before(pauses: tuple[float, ...], players: int) -> int:
    """How many earlier tricks had their long pause at this same place inside them."""
    after_trick = len(pauses) - 1
    inside = max(range(after_trick - players + 1, after_trick), key=pauses.__getitem__)
    count = 0
    while (inside := inside - players) >= 0:
        after_trick -= players
        if pauses[inside] < max(LEAST_SECONDS, pauses[after_trick]):
            break
        count += 1
    return count


def _odd(number: int, trick: int, plays: tuple[TrickCard, ...]) -> OddTrick:
    return OddTrick(number, trick, tuple(play.card for play in plays))


def _trick_with(history: MoveHistory, number: int, card: int) -> int:
    """0 for a start card."""
    steps = history.steps_of_round(number)
    return next(step.turn for step in steps if step.move.action == Card(str(card)))


def _owned(play: TrickCard) -> Words:
    if play.player is None:
        return play.card
    return Text("{player} {number}", player=Name(play.player), number=play.card)


def _without(draft: Repair, index: int) -> Inquiry:
    return preview(draft.remove(index))
