"""The computers' hands, which lie beside the game as the cards on mats do.

The rules never see them, so no board, export or repair can give one away. A card
becomes an ordinary move when it is played.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from companion.engine import computer_facts as facts
from companion.engine.computer_rules import ComputerRules, HandCount
from companion.engine.errors import Refused
from companion.engine.events import Events, PlayersEvent
from companion.engine.inputs import Action, Card, Input
from companion.engine.match import Match
from companion.engine.places import NOWHERE, DealtCard, Places


@dataclass(frozen=True)
class Deal:
    """A card that was tapped face down, for the place that is being filled."""

    card: Input = field(repr=False)


@dataclass(frozen=True)
class ComputerMove:
    """What a computer decided. It is stored, so that no replay thinks again."""

    player: str
    actions: tuple[Action, ...] = field(repr=False)


@dataclass(frozen=True)
class TapHandAgain:
    """Forget a hand that was misread, so that it is dealt anew."""

    player: str


ComputerEntry = Deal | ComputerMove | TapHandAgain


class _Seat(NamedTuple):
    round: int
    player: str


class _Choice(NamedTuple):
    round: int
    turns_done: int
    player: str


@dataclass(frozen=True, slots=True, repr=False)
class ComputerHands:
    """Every computer's places, in this round and the one before."""

    places: Mapping[_Seat, Places] = field(default_factory=dict)
    #: Cards that are pushed forward, and wait for the people's.
    chosen: Mapping[_Choice, DealtCard] = field(default_factory=dict)
    #: What was to be done on the mats, or was said, since a person's last input.
    news: Events = ()

    def of(self, match: Match, player: str) -> Places:
        return self.places.get(_Seat(match.round_number, player), Places())

    def dealing(self, match: Match) -> facts.DealToPlace | None:
        """The place that the next card belongs on, if one is to be filled."""
        for player, by_rules in _counts(match):
            hand = self.of(match, player)
            if len(hand.held) < by_rules.held:
                return facts.DealToPlace(player, hand.lowest_free)
        return None

    def due(self, match: Match) -> str | None:
        """The computer that must think now."""
        if not _is_in_play(match) or match.to_confirm or self.dealing(match):
            return None
        undecided = rules_of(match).due(match.round)
        return next((name for name in undecided if not self.choice(match, name)), None)

    def choice(self, match: Match, player: str) -> DealtCard | None:
        return self.chosen.get(_choice(match, player))

    def face_down(self, match: Match) -> dict[str, tuple[int, ...]]:
        """The places that each computer has played, and that are not turned up yet."""
        places: dict[str, tuple[int, ...]] = {}
        for player, by_rules in _counts(match):
            if chosen := self.choice(match, player):
                places[player] = (chosen.place,)
            elif by_rules.face_down:
                down = self.of(match, player).played[-by_rules.face_down :]
                places[player] = _in_order({each.place for each in down})
        return places

    def to_turn_up(self, match: Match) -> Input | None:
        """The chosen card whose time has come."""
        player = turning_up(match)
        chosen = self.choice(match, player) if player else None
        return chosen.card if chosen else None

    def holder(self, match: Match, given: Input) -> str | None:
        """The computer in whose hand that very card is counted."""
        for player, by_rules in _counts(match):
            hand, uid = self.of(match, player), given.origin.uid
            down = hand.played[len(hand.played) - by_rules.face_down :]
            if uid and any(each.card.origin.uid == uid for each in hand.held + down):
                return player
            if rules_of(match).cards_differ and hand.find(given.action):
                return player
        return None

    def dealt(self, match: Match, card: Input) -> "ComputerHands":
        """Raises `Refused`."""
        to = self.dealing(match)
        if to is None:
            raise Refused(match.prompt().ask)
        if holder := self.holder(match, card):
            raise Refused(facts.InComputersHand(holder), awaited=to)
        if not _can_hold(match, card):
            raise Refused(facts.NotForThatHand(to.player), awaited=to)
        hands = self._with(match, to.player, self.of(match, to.player).plus(card))
        return hands._telling(facts.CardDealt(to.player, to.place))

    def choosing(self, match: Match, player: str, card: Action) -> "ComputerHands":
        held = self.of(match, player).find(card)
        if held is None:
            raise Refused(facts.NotForThatHand(player))
        return replace(self, chosen={**self.chosen, _choice(match, player): held})

    def to_play(
        self, match: Match, move: ComputerMove
    ) -> tuple[list[Input], "ComputerHands"]:
        """Its actions as moves, each card with its tag, and the places named."""
        hand, moves, places = self.of(match, move.player), [], set()
        for action in move.actions:
            if held := hand.find(action):
                hand = hand.without(held)
                places.add(held.place)
            moves.append(held.card if held else Input(action))
        if not places:
            return moves, self
        return moves, self._telling(facts.PlacesChosen(move.player, _in_order(places)))

    def remarking(self, match: Match, happened: Events) -> "ComputerHands":
        remarks = [
            facts.Remarked(player, remark)
            for player in match.computers
            for event in happened
            if (remark := rules_of(match).remark(event, player))
        ]
        return self._telling(*remarks[:1])

    def being_dealt(self, match: Match) -> str | None:
        """Before a round begins: the computer that was last given a card."""
        holders = self.holders(match)
        return holders[-1] if holders and not match.round.begun else None

    def holders(self, match: Match) -> list[str]:
        """The computers that have cards on their mats, in seat order."""
        return [name for name, _ in _counts(match) if self.of(match, name).held]

    def forgetting(self, match: Match, player: str) -> "ComputerHands":
        by_rules = dict(_counts(match)).get(player)
        if by_rules is None or by_rules.face_down:
            raise Refused(match.prompt().ask)
        hands = self._with(match, player, Places.unknown(by_rules))
        return hands._telling(facts.HandForgotten(player))

    def redealt(self, match: Match) -> "ComputerHands":
        earlier = self.places.items()
        number = match.round_number
        return ComputerHands({at: hand for at, hand in earlier if at.round < number})

    def following(self, match: Match) -> "ComputerHands":
        """In step with the game, whether that went on, went back or was mended."""
        if not match.computers:
            return NO_HANDS
        kept = (match.round_number - 1, match.round_number)
        places = {at: hand for at, hand in self.places.items() if at.round in kept}
        hands = replace(self, places=places, chosen={})
        for player, by_rules in _counts(match):
            before = self.of(match, player)
            after = before.following(by_rules)
            if not all(_can_hold(match, each.card) for each in after.held):
                after = Places.unknown(by_rules)
            hands = hands._with(match, player, after)
            chosen = self.choice(match, player)
            if chosen in after.held and player in rules_of(match).due(match.round):
                still = {**hands.chosen, _choice(match, player): chosen}
                hands = replace(hands, chosen=still)
            hands = hands._telling(*_errands(player, before, after))
        return hands

    def _with(self, match: Match, player: str, hand: Places) -> "ComputerHands":
        seat = _Seat(match.round_number, player)
        return replace(self, places={**self.places, seat: hand})

    def _telling(self, *events: PlayersEvent) -> "ComputerHands":
        return replace(self, news=(*self.news, *events))


NO_HANDS = ComputerHands()


def rules_of(match: Match) -> ComputerRules[Any]:
    rules = match.setup.game.computer
    assert rules, "a game that has none seats no computer"
    return rules


def turning_up(match: Match) -> str | None:
    return rules_of(match).turns_up(match.round) if _is_in_play(match) else None


def _is_in_play(match: Match) -> bool:
    return bool(match.computers) and not match.finished


def _counts(match: Match) -> Iterator[tuple[str, HandCount]]:
    """Of each seated computer whose hand matters now, in seat order."""
    if _is_in_play(match):
        for player in match.seated:
            is_a_computer = player in match.computers
            if is_a_computer and (count := rules_of(match).count(match.round, player)):
                yield player, count


def _can_hold(match: Match, given: Input) -> bool:
    card = given.action
    return isinstance(card, Card) and rules_of(match).can_hold(match.round, card)


def _choice(match: Match, player: str) -> _Choice:
    return _Choice(match.round_number, match.round.turns_done, player)


def _errands(player: str, before: Places, after: Places) -> Iterator[PlayersEvent]:
    """What a person must do, for the mat to be as it is counted."""
    if after.dealt != before.dealt[: len(after.dealt)]:
        if before.held:
            yield facts.HandForgotten(player)
        return
    if gone := {each.place for each in before.held if each not in after.dealt}:
        yield facts.PlacesEmptied(player, _in_order(gone))
    if back := {each.place for each in after.held if each not in before.held}:
        yield facts.PlacesRefilled(player, _in_order(back))


def _in_order(places: set[int]) -> tuple[int, ...]:
    """Never the order of laying, which would tell a wrong card from the right ones."""
    return tuple(sorted(places - {NOWHERE}))
