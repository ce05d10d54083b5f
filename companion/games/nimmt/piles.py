"""Scoring a round of 6 nimmt! by the cards that each player took."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from companion.engine.errors import Refused
from companion.engine.events import Events
from companion.engine.inputs import Action, Call, Card, Control, Input, Player, Row
from companion.engine.prompts import CONFIRM, Choice, Prompt
from companion.engine.refusals import LeaveInMidTurn, NoUseNow
from companion.engine.view import RoundScore
from companion.games.nimmt import facts
from companion.games.nimmt.board import CARDS, NimmtBoard, Pile, TrickCard, cost
from companion.games.nimmt.rules import NimmtRound

NEXT_PILE = Choice(Control.PASS)


@dataclass(frozen=True, slots=True)
class PileCount:
    """A count of the piles, which stands in for the round that it scores."""

    #: As much of the round as was tapped. With `scoring=piles`, nothing.
    watched: NimmtRound
    #: From each card that was tapped to its player, in the order of tapping.
    owners: Mapping[int, str] = field(default_factory=dict)
    open_pile: str | None = None
    #: The piles that nobody has opened, with the cards that they keep.
    kept: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    #: Their scores, if those were entered as totals.
    kept_totals: Mapping[str, int] = field(default_factory=dict)
    opened: frozenset[str] = frozenset()
    begun: bool = False
    over: bool = False

    @property
    def turns_done(self) -> int:
        return self.watched.turns_done

    @property
    def face_down(self) -> int:
        return 0

    @property
    def entered(self) -> bool:
        return self.over

    def play(self, move: Input) -> tuple[Self, Events]:
        match move.action:
            case Player(name):
                return self._open(name)
            case Control.PASS:
                return self._passing_over()._open(self._next_player())
            case Card(face) if face in CARDS:
                return self._count(CARDS[face])
            case Control.CONFIRM:
                return self._confirm()
            case Control() | Call() | Row() as control:
                raise Refused(NoUseNow(control), awaited=self.prompt().ask)
            case _:
                raise Refused(facts.NotANimmtCard(), awaited=self.prompt().ask)

    def makes_wait(self, action: Action) -> bool:
        """What was waiting is no part of a pile."""
        return self.begun

    def without(self, player: str) -> Self:
        raise Refused(LeaveInMidTurn(), awaited=self.prompt().ask)

    def scores(self) -> dict[str, int]:
        if not self.over:
            return self.watched.scores()
        heads = {player: self._pile(player).heads for player in self.watched.players}
        unopened = self.kept_totals.keys() - self.opened
        return heads | {player: self.kept_totals[player] for player in unopened}

    def prompt(self) -> Prompt:
        if self.open_pile is None:
            return Prompt(facts.NameAPile(self._next_player()), choices=(NEXT_PILE,))
        pile = self._pile(self.open_pile)
        ask = facts.TapYourPile(pile.player, pile.heads, pile.extra, pile.missing)
        return Prompt(ask, pile.player, (NEXT_PILE, CONFIRM))

    def board(self) -> NimmtBoard:
        piles = tuple(map(self._pile, self.watched.players))
        return replace(self.watched.board(), choosing=(), pointed=None, piles=piles)

    def plays(self) -> list[TrickCard]:
        """Once the piles are the scores, only the plays that they bear out."""
        return [
            play
            for play in self.watched.plays()
            if not self.over or set(play.taken) <= set(self._cards_of(play.player))
        ]

    def counted(self) -> dict[str, set[int]]:
        """The piles that were opened, with the cards that were tapped for each."""
        return {player: set(self._cards_of(player)) for player in self.opened}

    def _open(self, player: str) -> tuple[Self, Events]:
        opened = self.opened | {player}
        state = replace(self, open_pile=player, opened=opened, begun=True)
        return state, (facts.PileOpened(player),)

    def _passing_over(self) -> Self:
        """A pile that Pass only led through has not been counted."""
        if self.open_pile in self.owners.values():
            return self
        return replace(self, opened=self.opened - {self.open_pile})

    def _next_player(self) -> str:
        players = self.watched.players
        if self.open_pile is None:
            return players[0]
        return players[(players.index(self.open_pile) + 1) % len(players)]

    def _count(self, card: int) -> tuple[Self, Events]:
        player, highest = self.open_pile, self.watched.highest_card
        if player is None:
            raise Refused(facts.NoPileIsOpen(), awaited=self.prompt().ask, gently=True)
        if card > highest:
            raise Refused(facts.NotInThisGame(card, highest))
        state = replace(self, owners={**self.owners, card: player})
        pile, before = state._pile(player), self.owners.get(card)
        takers = (
            name
            for name, taken in self.watched.taken().items()
            if card in taken and name != player
        )
        counted = facts.CardCounted(
            player=player,
            card=card,
            heads=pile.heads,
            moved_from=None if before == player else before,
            differs=card in pile.extra,
            taken_by=next(takers, None),
        )
        return state, (counted,)

    def _confirm(self) -> tuple[Self, Events]:
        if not self.begun and self.watched.options.careful:
            return self._confirm_the_deal()
        if self.kept and self.open_pile is None:
            raise Refused(facts.NoPileIsOpen(), self.prompt().ask, gently=True)
        closed = replace(self, open_pile=None, over=True)
        return closed, (facts.PilesEntered(closed.scores()),)

    def _confirm_the_deal(self) -> tuple[Self, Events]:
        """A Confirm too many must not score a round that nobody has played."""
        if not self.watched.shuffling:
            raise Refused(facts.NoPileIsOpen(), awaited=self.prompt().ask, gently=True)
        dealt = replace(self.watched, shuffling=False)
        return replace(self, watched=dealt), (facts.Dealt(),)

    def _cards_of(self, player: str | None) -> tuple[int, ...]:
        if player and player in self.kept and player not in self.opened:
            return tuple(card for card in self.kept[player] if card not in self.owners)
        return tuple(card for card, owner in self.owners.items() if owner == player)

    def _pile(self, player: str) -> Pile:
        was_watched = self.watched.turns_done > 0
        return Pile(
            player=player,
            cards=self._cards_of(player),
            is_open=player == self.open_pile,
            by_tricks=self.watched.taken()[player] if was_watched else None,
        )


def count_piles(played: NimmtRound | PileCount, closed: RoundScore | None) -> PileCount:
    """The word `piles`: a player with no pile scores 0."""
    if isinstance(played, NimmtRound):
        return PileCount(played, begun=True)
    if played.begun and not closed:
        raise Refused(facts.AlreadyCounting(), awaited=played.prompt().ask)
    return PileCount(played.watched, begun=True)


def recount(played: NimmtRound | PileCount, closed: RoundScore | None) -> PileCount:
    """The word `recount`: a pile that nobody opens stays as it was."""
    board = played.board()
    kept = {pile.player: pile.cards for pile in board.piles} or board.taken
    scores = closed.scores if closed else {}
    totals = {
        name: score for name, score in scores.items() if score != cost(kept[name])
    }
    return replace(count_piles(played, closed), kept=kept, kept_totals=totals)
