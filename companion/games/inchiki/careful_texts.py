"""The sentences of a careful table of Inchiki ha Nashi."""

from companion.engine.texts import each_with_number
from companion.games.inchiki import facts
from companion.language.text import (
    Name,
    Text,
    Words,
    brief,
    sentence,
    with_commas,
)


@sentence.register
def _confirm_hands(prompt: facts.ConfirmHands) -> Words:
    return Text(
        "Cards left: {hands}. Confirm if that is right. "
        "If not, tap the player's name card, or Pass.",
        hands=with_commas(each_with_number(prompt.hands)),
    )


@brief.register
def _confirm_hands_in_brief(prompt: facts.ConfirmHands) -> Words:
    return Text("{hands}? Confirm", hands=with_commas(each_with_number(prompt.hands)))


@sentence.register
def _refusal(reason: facts.GoingOutRefusal) -> Words:
    match reason:
        case facts.NothingToGoOutWith():
            return Text("Lay your last cards first, then say Win.")
        case facts.GoingOutIsNotDeclared():
            return Text("At this table, a hand's last cards are shown by themselves.")
        case facts.SomeoneIsOut(player):
            return Text("{player} is out.", player=Name(player))
        case facts.OnlyTheWinnerHoldsNone(player, cards):
            return Text(
                "{player} holds 0, everyone else holds a card, and there are only "
                "{cards}. Count them again.",
                player=Name(player),
                cards=cards,
            )
        case facts.MoreThanTheBox():
            return Text("Every card of the box is down already.")
