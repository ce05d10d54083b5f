"""Correcting the hands, by tapping the cards in one or by entering the numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from companion.engine.errors import Refused
from companion.engine.inputs import Card, Control, Counts, Input
from companion.engine.move_history import MoveHistory
from companion.engine.seats import known_name
from companion.games.inchiki.rules import HANDS, NUMBER_CARDS, InchikiRound
from companion.language.text import Name, Plural, Text
from companion.mending.inquiry import Inquiry, NumbersWanted, Reply

TITLE = Text("Count the hands")


def round_of(history: MoveHistory) -> InchikiRound:
    played = history.match.round
    assert isinstance(played, InchikiRound)
    return played


def enter_hands(hands: Mapping[str, int]) -> NumbersWanted:
    return NumbersWanted(TITLE, tuple(hands), Counts(HANDS, tuple(hands.values())))


def count_hand(history: MoveHistory, name: str) -> Inquiry:
    played = round_of(history)
    if played.face_down:
        raise Refused(Text("Cards are face down. Make the call or undo them first."))
    return HandRecount(played, played.board().hands, played.player).opening(name)


@dataclass(frozen=True)
class HandRecount:
    """A name card opens a hand, and the first card given starts its count anew."""

    played: InchikiRound
    hands: Mapping[str, int]
    player: str
    #: The open hand's cards so far, by their tags. None is one that was typed.
    tags: tuple[str | None, ...] = ()

    def opening(self, name: str) -> Inquiry:
        player = known_name(name, self.played.players)
        return replace(self, player=player, tags=())._inquiry()

    def _inquiry(self) -> Inquiry:
        held = Plural(
            "{player}: {count} card",
            "{player}: {count} cards",
            self.hands[self.player],
            player=Name(self.player),
        )
        how = Text(
            "Tap each card in that hand. Then Confirm, or tap another name card."
        )
        replies = (
            Reply(Text("Yes, use these numbers"), self._accepted),
            Reply(Text("Enter the numbers instead"), partial(enter_hands, self.hands)),
        )
        return Inquiry(
            held,
            (how,),
            replies,
            TITLE,
            on_card=self._plus,
            on_name=self.opening,
            shows_the_card=False,
        )

    def _plus(self, card: Input) -> Inquiry:
        if not isinstance(card.action, Card) or card.action.face not in NUMBER_CARDS:
            raise Refused(Text("Only number cards are held in a hand."))
        uid = card.origin.uid
        tags = self.tags if uid and uid in self.tags else (*self.tags, uid)
        hands = {**self.hands, self.player: len(tags)}
        return replace(self, hands=hands, tags=tags)._inquiry()

    def _accepted(self) -> Input:
        counts = Counts(HANDS, tuple(self.hands.values()))
        is_as_asked = counts == self.played.prompt().counts
        return Input(Control.CONFIRM if is_as_asked else counts)
