"""Which tap a real card points at, and the likeliest repairs of a contradiction."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from companion.engine.errors import Refused
from companion.engine.inputs import Action, Card, Input, Player
from companion.engine.match import Match
from companion.engine.move_history import Step
from companion.engine.repair import Repair, Snag
from companion.engine.taps import Tap


@dataclass(frozen=True)
class Place:
    """Where a card that was never counted could go."""

    turn: int
    repair: Repair


@dataclass(frozen=True)
class Suspect:
    """One edit that could explain a contradiction."""

    tap: Tap
    #: What the tap should have been. None if it should not have counted.
    instead: Action | None
    repair: Repair


def last_round_with_cards(draft: Repair) -> int:
    rounds = (tap.round for tap in reversed(draft.taps) if _is_card(tap))
    return next(rounds, 1)


def cards_in(draft: Repair, number: int) -> list[int]:
    """The taps of that round's cards, the latest first."""
    taps = reversed(list(enumerate(draft.taps)))
    return [index for index, tap in taps if tap.round == number and _is_card(tap)]


def tap_of(draft: Repair, number: int, card: Card) -> int | None:
    taps = cards_in(draft, number)
    return next((at for at in taps if draft.taps[at].move.action == card), None)


def last_play(draft: Repair, number: int) -> list[int]:
    """The taps of the secret cards that were revealed last, the latest first."""
    secret_cards, taps = draft.game.secret_cards, draft.taps
    played = [
        index
        for index in cards_in(draft, number)
        if taps[index].move.action in secret_cards and not taps[index].secret
    ]
    return [index for index in played if taps[index].turn == taps[played[0]].turn]


def tap_of_tag(draft: Repair, among: list[int], card: Input) -> int | None:
    """Where cards are alike, only the tag tells which of them is meant."""
    uid = card.origin.uid
    matching = (at for at in among if uid and draft.taps[at].move.origin.uid == uid)
    return next(matching, None)


def places_for(
    draft: Repair, number: int, card: Card, player: str | None
) -> Iterator[Place]:
    """Each trick into which the player's card can be put, the latest first.

    The cards after it move on by a seat. `player` is None where the order of the
    taps says nothing of their owners.
    """
    match = draft.original.match
    places = []
    if match.round_number == number and _would_join_a_turn(match, card):
        is_awaited = player in (None, match.prompt().player)
        named = draft if is_awaited or not player else draft.append(Player(player))
        places.append(Place(match.round.turns_done + 1, named.append(card)))
    for index in cards_in(draft, number):
        tap = draft.taps[index]
        if tap.turn and tap.awaited == player:
            places.append(Place(tap.turn, draft.insert(index, card)))
    offered = set()
    for place in places:
        if place.turn not in offered and not isinstance(place.repair.replay(), Snag):
            offered.add(place.turn)
            yield place


def _would_join_a_turn(match: Match, card: Card) -> bool:
    """Not while it would answer a question, or count as a start card."""
    if match.prompt().question:
        return False
    move = Input(card)
    try:
        return not Step(match, move, match.play(move)).is_aside
    except Refused:
        return True  # it may still fit after a name


def played_last(draft: Repair, stray: int, card: Card) -> Repair:
    """The tap at `stray` only brushed the reader, and `card` was played last."""
    last = cards_in(draft, draft.taps[stray].round)[0]
    return draft.insert(last + 1, card).remove(stray)


def single_slips(draft: Repair, number: int) -> Iterator[Suspect]:
    """Each other answer to a question of that round, then each card as a stray."""
    steps = list(draft.original.steps)
    for index, tap in reversed(list(enumerate(draft.taps))):
        if tap.round == number and tap.answers and tap.step is not None:
            for choice in steps[tap.step].before.prompt().choices:
                is_an_answer = isinstance(choice.action, tap.answers.question.wants)
                if is_an_answer and choice.action != tap.move.action:
                    other = draft.change(index, choice.action)
                    yield Suspect(tap, choice.action, other)
    for index in cards_in(draft, number):
        yield Suspect(draft.taps[index], None, draft.remove(index))


def swapped_takers(draft: Repair, number: int) -> Iterator[Suspect]:
    """Each card of that round whose player scored in its trick, as another's."""
    scored = {
        (step.turn, player)
        for step in draft.original.steps
        if step.round == number and step.turn
        for player, score in step.before.round.scores().items()
        if step.match.round_at(number).scores()[player] != score
    }
    for index in cards_in(draft, number):
        tap = draft.taps[index]
        if (tap.turn, tap.player) not in scored:
            continue
        for other in draft.original.match.round_at(number).scores():
            if other != tap.player:
                with suppress(Refused):
                    yield Suspect(tap, Player(other), draft.give(index, other))


def _is_card(tap: Tap) -> bool:
    return isinstance(tap.move.action, Card) and not tap.answers
