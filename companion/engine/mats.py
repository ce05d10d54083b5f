"""The cards that lie face down on the seats' mats, until every seat has one.

The rules never see them, so no board, export or repair can give one away. Turning
them up plays them as ordinary moves, in seat order.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from companion.engine import mat_facts as facts
from companion.engine.errors import Refused
from companion.engine.events import Events
from companion.engine.inputs import Control, Input, Player
from companion.engine.match import Match
from companion.engine.prompts import Prompt
from companion.engine.view import View


@dataclass(frozen=True)
class Lay:
    """A player's card for this trick, in place of any that they had laid."""

    player: str
    card: Input
    #: Whether the cards are turned up with no settling time, if it is the last.
    at_once: bool = False


@dataclass(frozen=True)
class Lift:
    """A player takes their card back from the mat."""

    player: str


@dataclass(frozen=True)
class TurnUp: ...


MatEntry = Lay | Lift | TurnUp


def to_lay(match: Match) -> tuple[str, ...]:
    """Those who owe the open trick a card, whether or not they have laid it."""
    if match.finished or match.to_confirm is Control.REDEAL or match.setup.is_score_pad:
        return ()
    return match.setup.game.pads.to_lay(match.round)


def as_moves(match: Match, lay: Lay) -> list[Input]:
    """The card, after its owner's name unless the game awaits that player anyway."""
    if match.prompt().player == lay.player:
        return [lay.card]
    return [Input(Player(lay.player)), lay.card]


@dataclass(frozen=True, slots=True)
class Mats:
    """What is laid, in the order of laying."""

    laid: tuple[Lay, ...] = ()
    #: What changed here last, unless the game has moved since.
    happened: Events = ()

    def card_of(self, player: str) -> Input | None:
        return next((lay.card for lay in self.laid if lay.player == player), None)

    def awaited(self, match: Match) -> tuple[str, ...]:
        return tuple(player for player in to_lay(match) if not self.card_of(player))

    def are_full(self, match: Match) -> bool:
        return bool(to_lay(match)) and not self.awaited(match)

    def plus(self, match: Match, lay: Lay) -> "Mats":
        """Raises `Refused`. A tag that was on another mat has been moved from there."""
        if lay.player not in to_lay(match) or not _fits(match, lay):
            raise Refused(facts.CannotBeLaid(lay.player))
        uid = lay.card.origin.uid
        staying = tuple(
            other
            for other in self.without(lay.player).laid
            if uid is None or other.card.origin.uid != uid
        )
        replaces = self.card_of(lay.player) is not None
        return Mats((*staying, lay), (facts.CardLaid(lay.player, replaces),))

    def without(self, *players: str) -> "Mats":
        return Mats(tuple(lay for lay in self.laid if lay.player not in players))

    def in_seat_order(self, match: Match) -> list[Lay]:
        by_player = {lay.player: lay for lay in self.laid}
        return [by_player[player] for player in to_lay(match) if player in by_player]

    def misfits(self, match: Match) -> tuple[str, ...]:
        """Whose cards cannot be played: typed twice, or put to use by a repair."""
        lays = self.in_seat_order(match)
        copies = Counter(lay.card.action for lay in lays)
        return tuple(
            lay.player
            for lay in lays
            if copies[lay.card.action] > 1 or not _fits(match, lay)
        )

    def view(self, match: Match, has_pads: bool, without_pad: Collection[str]) -> View:
        view = match.view()
        if view.laid is None or not (has_pads or self.laid):
            return view
        view = replace(
            view,
            laid=tuple(player for player in match.seated if self.card_of(player)),
            laying=to_lay(match),
            happened=self.happened or view.happened,
            has_secrets=True,
        )
        if not view.laying or match.to_confirm:
            return view
        return replace(view, prompt=self._prompt(match, without_pad))

    def _prompt(self, match: Match, without_pad: Collection[str]) -> Prompt:
        awaited = self.awaited(match)
        if not awaited:
            return Prompt(facts.AllHaveLaid())
        tapping = next((player for player in awaited if player in without_pad), None)
        on_mats = tuple(player for player in awaited if player not in without_pad)
        ask = facts.LayYourCards(on_mats, on_mats == match.seated, tapping)
        return Prompt(ask, awaited[0] if len(awaited) == 1 else tapping)


NOTHING_LAID = Mats()


def _fits(match: Match, lay: Lay) -> bool:
    """The rules' own refusal is not passed on, since it would name the card."""
    try:
        for move in as_moves(match, lay):
            match = match.play(move)
    except Refused:
        return False
    return True
