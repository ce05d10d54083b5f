"""One round of 6 nimmt!: four start cards, then ten tricks."""

from dataclasses import dataclass, replace
from typing import Self

from companion.engine.errors import Refused
from companion.engine.events import Event, Events
from companion.engine.inputs import Action, Call, Card, Control, Input, Player, Row
from companion.engine.prompts import CONFIRM, Prompt
from companion.engine.refusals import (
    HeldBack,
    LeaveInMidTurn,
    NobodyOfThatName,
    NothingToConfirm,
    NotTheirTurn,
    NoUseNow,
)
from companion.games.nimmt import asking, facts
from companion.games.nimmt.board import (
    CARDS,
    FULL_ROW,
    ROW_COUNT,
    TRICKS,
    NimmtBoard,
    Rows,
    TrickCard,
    cost,
)
from companion.games.nimmt.calls import NimmtCall
from companion.games.nimmt.options import NimmtOptions
from companion.games.nimmt.placing import fitting_rows, place
from companion.language.text import Fact


@dataclass(frozen=True, slots=True)
class NimmtRound:
    """The rows, the tricks that were played, and the trick under way."""

    #: All who were dealt a hand.
    players: tuple[str, ...]
    options: NimmtOptions
    #: Those who still play, in the order in which they tap.
    order: tuple[str, ...]
    rows: Rows = ()
    tricks: tuple[tuple[TrickCard, ...], ...] = ()
    trick: tuple[TrickCard, ...] = ()
    #: Whose the next card is, after a name card.
    named: str | None = None
    #: The row chosen for the waiting card, while its owner is still to be named.
    chosen_row: int | None = None
    #: At a careful table: the row that Confirm would choose, and whether the cards
    #: of the round before may still be brushing the reader.
    pointed_row: int | None = None
    shuffling: bool = False
    #: With `together` they come last in `order`, so people tap past them.
    computers: frozenset[str] = frozenset()

    @property
    def begun(self) -> bool:
        return bool(self.rows)

    @property
    def over(self) -> bool:
        return len(self.tricks) == TRICKS

    @property
    def turns_done(self) -> int:
        return len(self.tricks)

    @property
    def face_down(self) -> int:
        return 0

    @property
    def entered(self) -> bool:
        return False

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(player for player in self.order if player not in self.computers)

    @property
    def highest_card(self) -> int:
        return self.options.highest_card(len(self.players))

    def play(self, move: Input) -> tuple[Self, Events]:
        waiting = self._waiting()
        match move.action:
            case Control.CONFIRM:
                return self._confirm()
            case NimmtCall.SHUFFLE if self.options.careful and not self.begun:
                return replace(self, shuffling=True), (facts.Shuffling(),)
            case Card(face) if face in CARDS and self.shuffling:
                raise Refused(HeldBack(), awaited=self.prompt().ask, gently=True)
            case Card(face) if face in CARDS and waiting and self.options.careful:
                return self._point_at(waiting, self._row_with(CARDS[face]))
            case Card(face) if face in CARDS and waiting:
                return self._choose_row(waiting, self._row_with(CARDS[face]))
            case Card(face) if face in CARDS:
                return self._lay(CARDS[face])
            case Row(number) if waiting:
                return self._choose_row(waiting, number)
            case Row():
                raise self._refusal(facts.NoRowToChoose())
            case Player(name) if waiting:
                return self._name_owner(waiting, name)
            case Player(name):
                return self._name_next(name)
            case Control() | Call() as control if self.options.careful:
                raise self._refusal(NoUseNow(control))
            case _:
                raise self._refusal(facts.NotANimmtCard())

    def makes_wait(self, action: Action) -> bool:
        """At a careful table: before the deal's Confirm, and during a row choice."""
        if not self.options.careful:
            return False
        if self.shuffling:
            return isinstance(action, Card | Row | Player)
        return self.is_deciding and isinstance(action, Card | Player)

    @property
    def is_deciding(self) -> bool:
        """Whether a card of the trick needs a row or an owner before play goes on."""
        return self._waiting() is not None

    @property
    def takes_a_trick_card(self) -> bool:
        return len(self.rows) == ROW_COUNT and not (self.is_deciding or self.over)

    def without(self, player: str) -> Self:
        """They keep what they took, and later tricks have one card fewer."""
        if self.trick:
            raise self._refusal(LeaveInMidTurn())
        order = tuple(other for other in self.order if other != player)
        return replace(self, order=order, named=None)

    def scores(self) -> dict[str, int]:
        return {player: cost(cards) for player, cards in self.taken().items()}

    def prompt(self) -> Prompt:
        if self.shuffling:
            return Prompt(facts.ConfirmTheDeal(), choices=(CONFIRM,))
        if len(self.rows) < ROW_COUNT:
            return asking.for_start_card(len(self.rows), self.highest_card)
        if waiting := self._waiting():
            if prices := self._prices(waiting):
                both_ends = self.options.both_ends
                return asking.for_row(waiting, prices, self.pointed_row, both_ends)
            return asking.for_owner(waiting, self._without_card())
        return asking.for_card(self._next_player(), self._people_to_tap())

    def board(self) -> NimmtBoard:
        waiting = self._waiting()
        unopened: Rows = ((),) * (ROW_COUNT - len(self.rows))
        last_trick = self.tricks[-1] if self.tricks else ()
        return NimmtBoard(
            players=tuple(name for name in self.players if name in self.order),
            rows=self.rows + unopened,
            trick_number=len(self.tricks) + bool(self.trick),
            trick=self.trick or last_trick,
            settled=not self.trick,
            choosing=self._open_rows(waiting) if waiting else (),
            taken=self.taken(),
            pointed=self.pointed_row,
        )

    def _confirm(self) -> tuple[Self, Events]:
        if self.shuffling:
            return replace(self, shuffling=False), (facts.Dealt(),)
        if self.pointed_row and (waiting := self._waiting()):
            return self._choose_row(waiting, self.pointed_row)
        raise self._refusal(NothingToConfirm())

    # Playing cards

    def _name_next(self, player: str) -> tuple[Self, Events]:
        if len(self.rows) < ROW_COUNT:
            raise self._refusal(facts.StartCardsHaveNoOwner())
        if self.options.in_turn and player != self._next_player():
            raise self._refusal(NotTheirTurn(player))
        self._check_has_no_card(player)
        return replace(self, named=player), (facts.PlayerNamed(player),)

    def _lay(self, card: int) -> tuple[Self, Events]:
        if card > self.highest_card:
            raise Refused(facts.NotInThisGame(card, self.highest_card))
        if card in self.seen():
            raise Refused(facts.AlreadyPlayed(card))
        if len(self.rows) < ROW_COUNT:
            rows = (*self.rows, (card,))
            return replace(self, rows=rows), (facts.RowStarted(card, len(rows)),)
        player = self._next_player()
        laid = replace(self, trick=(*self.trick, TrickCard(card, player)), named=None)
        return laid._settle(facts.CardPlayed(player, card))

    def _next_player(self) -> str | None:
        if self.options.in_turn:
            return self.order[len(self.trick)]
        if not self.named and not self._people_to_tap():
            return next(name for name in self._without_card() if name in self.computers)
        if self.named or self.options.any_order:
            return self.named
        return self._without_card()[0]

    def _people_to_tap(self) -> int:
        tapped = sum(play.player not in self.computers for play in self.trick)
        return len(self.people) - tapped

    def _without_card(self) -> list[str]:
        have_played = {play.player for play in self.trick}
        return [player for player in self.order if player not in have_played]

    def _check_has_no_card(self, player: str) -> None:
        if player not in self.order:
            raise Refused(NobodyOfThatName(self.order))
        if player not in self._without_card():
            raise Refused(facts.HasCardInTrick(player))

    # Placing cards

    def _settle(self, *so_far: Event) -> tuple[Self, Events]:
        """Place every card that can be placed without asking, lowest first."""
        state, events = self, list(so_far)
        while (play := state._waiting()) and not state._open_rows(play):
            fitting = fitting_rows(state.rows, play.card, state.options.both_ends)
            row = state.chosen_row or fitting[0]
            placed = place(state.rows, play.card, row, fits=bool(fitting))
            if not placed.taken:
                events.append(facts.CardPlaced(play.player, play.card, row))
            elif play.player:
                heads = cost(placed.taken)
                events.append(
                    facts.RowTaken(play.player, play.card, row, placed.taken, heads)
                )
            else:
                break  # a take needs an owner
            state = state._with(play, replace(play, row=row, taken=placed.taken))
            state = replace(state, rows=placed.rows, chosen_row=None)
        if len(state.trick) == len(state.order) and not state._waiting():
            state = replace(state, tricks=(*state.tricks, state.trick), trick=())
        return state, tuple(events)

    def _waiting(self) -> TrickCard | None:
        """The card to be placed next, if its time has come."""
        if not self.options.in_turn and len(self.trick) < len(self.order):
            return None
        unplaced = [play for play in self.trick if not play.row]
        return min(unplaced, key=lambda play: play.card, default=None)

    def _open_rows(self, play: TrickCard) -> tuple[int, ...]:
        """The rows that its player must still choose among."""
        fitting = fitting_rows(self.rows, play.card, self.options.both_ends)
        if self.chosen_row or len(fitting) == 1:
            return ()
        return tuple(fitting or range(1, ROW_COUNT + 1))

    def _prices(self, play: TrickCard) -> dict[int, int]:
        """The bull heads that each open row would cost."""
        rows = {number: self.rows[number - 1] for number in self._open_rows(play)}
        must_take = len(rows) == ROW_COUNT
        return {
            number: cost(row) if must_take or len(row) == FULL_ROW else 0
            for number, row in rows.items()
        }

    def _row_with(self, card: int) -> int | None:
        numbered = enumerate(self.rows, start=1)
        return next((number for number, row in numbered if card in row), None)

    def _choose_row(self, waiting: TrickCard, row: int | None) -> tuple[Self, Events]:
        if row not in self._open_rows(waiting):
            raise self._refusal(facts.CardIsWaiting(waiting.card))
        return replace(self, chosen_row=row, pointed_row=None)._settle()

    def _point_at(self, waiting: TrickCard, row: int | None) -> tuple[Self, Events]:
        if row is None or row not in self._open_rows(waiting):
            raise self._refusal(facts.CardIsWaiting(waiting.card))
        heads = self._prices(waiting)[row]
        pointed = facts.RowPointedAt(waiting.player, waiting.card, row, heads)
        return replace(self, pointed_row=row), (pointed,)

    def _name_owner(self, waiting: TrickCard, player: str) -> tuple[Self, Events]:
        if waiting.player is not None:
            raise self._refusal(facts.CardIsWaiting(waiting.card))
        self._check_has_no_card(player)
        return self._with(waiting, replace(waiting, player=player))._settle()

    def _with(self, old: TrickCard, new: TrickCard) -> Self:
        trick = tuple(new if play is old else play for play in self.trick)
        return replace(self, trick=trick)

    def _refusal(self, reason: Fact) -> Refused:
        return Refused(reason, awaited=self.prompt().ask)

    # Looking back

    def plays(self) -> list[TrickCard]:
        return [play for trick in (*self.tricks, self.trick) for play in trick]

    def seen(self) -> set[int]:
        played = {card for play in self.plays() for card in (play.card, *play.taken)}
        return played.union(*self.rows)

    def taken(self) -> dict[str, tuple[int, ...]]:
        taken: dict[str, tuple[int, ...]] = dict.fromkeys(self.players, ())
        for play in self.plays():
            if play.taken and play.player:
                taken[play.player] += play.taken
        return taken
