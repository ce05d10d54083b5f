"""One round of 6 nimmt!: four start cards, then ten tricks."""

from dataclasses import dataclass, replace
from typing import Self

from companion.engine.contract import Move, Refused
from companion.engine.phrases import count, listed
from companion.engine.view import Choice, Happening, Prompt
from companion.engine.words import ROWS
from companion.games.nimmt.board import (
    FULL_ROW,
    ROW_COUNT,
    TRICKS,
    NimmtBoard,
    Play,
    Rows,
    cost,
)
from companion.games.nimmt.placing import fitting_rows, place

CARDS = {str(card): card for card in range(1, 105)}
News = tuple[Happening, ...]


@dataclass(frozen=True, slots=True)
class Style:
    """The options, as they bear on a round."""

    in_turn: bool
    any_order: bool
    both_ends: bool
    highest_card: int
    first_seat: int


@dataclass(frozen=True, slots=True)
class NimmtRound:
    players: tuple[str, ...]
    style: Style
    rows: Rows = ()
    tricks: tuple[tuple[Play, ...], ...] = ()
    trick: tuple[Play, ...] = ()
    #: Whose the next card is, after `@Name`.
    named: str | None = None
    #: The row chosen for the waiting card, while its owner is still to be named.
    chosen_row: int | None = None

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

    def play(self, move: Move) -> tuple[Self, News]:
        word = move.word
        if word not in CARDS and word not in ROWS and not word.startswith("@"):
            raise Refused(
                f"That is not a card of 6 nimmt!, which has 1 to 104. {self.prompt().text}"
            )
        if waiting := self._waiting():
            return self._answer(waiting, word)._settle(())
        if word in ROWS:
            raise Refused(f"Nobody has to choose a row now. {self.prompt().text}")
        if word in CARDS:
            return self._lay(CARDS[word])
        return self._name(word[1:])

    def scores(self) -> dict[str, int]:
        return {player: cost(cards) for player, cards in self._taken().items()}

    def prompt(self) -> Prompt:
        if len(self.rows) < ROW_COUNT:
            row = len(self.rows) + 1
            fewer = row == 1 and self.style.highest_card < len(CARDS)
            deck = f"Use only cards 1 to {self.style.highest_card}. " if fewer else ""
            return Prompt(
                f"{deck}Tap the start card of row {row}.", f"Start card {row}"
            )
        if waiting := self._waiting():
            return (
                self._ask_for_row(waiting)
                if self._open_rows(waiting)
                else self._ask_for_owner(waiting)
            )
        if player := self._next_player():
            return Prompt(f"{player}, tap your card.", f"{player}'s card", player)
        left = count(len(self.players) - len(self.trick), "card")
        return Prompt(f"Tap the cards in any order: {left} to go.", f"{left} to go")

    def board(self) -> NimmtBoard:
        waiting = self._waiting()
        return NimmtBoard(
            players=self.players,
            rows=(*self.rows, *[()] * (ROW_COUNT - len(self.rows))),
            trick_number=len(self.tricks) + bool(self.trick),
            trick=self.trick or (self.tricks[-1] if self.tricks else ()),
            settled=not self.trick,
            choosing=tuple(self._open_rows(waiting)) if waiting else (),
            taken=self._taken(),
        )

    def _name(self, player: str) -> tuple[Self, News]:
        if len(self.rows) < ROW_COUNT:
            raise Refused(f"The start cards belong to nobody. {self.prompt().text}")
        if self.style.in_turn and player != self._next_player():
            raise Refused(f"It is not {player}'s turn. {self.prompt().text}")
        self._check_has_no_card(player)
        return replace(self, named=player), (
            Happening("card", f"The next card is {player}'s.", "", player),
        )

    def _lay(self, card: int) -> tuple[Self, News]:
        if card > self.style.highest_card:
            raise Refused(
                f"Only 1 to {self.style.highest_card} are in this game. Put the {card} back in the box."
            )
        if card in self._seen():
            raise Refused(
                f"The {card} has already been played this round. Tap another card, or undo."
            )
        if len(self.rows) < ROW_COUNT:
            row = len(self.rows) + 1
            opened = Happening(
                "note", f"The {card} starts row {row}.", f"{card}, row {row}", row=row
            )
            return replace(self, rows=(*self.rows, (card,))), (opened,)
        player = self._next_player()
        text = f"{player} plays the {card}." if player else f"The {card} is played."
        laid = replace(self, trick=(*self.trick, Play(card, player)), named=None)
        return laid._settle((Happening("card", text, _announce(player, card), player),))

    def _answer(self, waiting: Play, word: str) -> Self:
        if word.startswith("@") and waiting.player is None:
            self._check_has_no_card(word[1:])
            return self._with(waiting, replace(waiting, player=word[1:]))
        by_card = {
            str(card): number
            for number, row in enumerate(self.rows, start=1)
            for card in row
        }
        row = ROWS.index(word) + 1 if word in ROWS else by_card.get(word)
        if row not in self._open_rows(waiting):
            raise Refused(f"The {waiting.card} is waiting. {self.prompt().text}")
        return replace(self, chosen_row=row)

    def _settle(self, news: News) -> tuple[Self, News]:
        """Place every card that can be placed without asking."""
        state = self
        while (play := state._waiting()) and not state._open_rows(play):
            fitting = fitting_rows(state.rows, play.card, state.style.both_ends)
            row = state.chosen_row or fitting[0]
            rows, taken = place(state.rows, play.card, row, fits=bool(fitting))
            if taken and play.player is None:
                break
            placed = replace(play, row=row, taken=taken)
            state = replace(state._with(play, placed), rows=rows, chosen_row=None)
            news = (*news, _placing_news(placed))
        if len(state.trick) == len(state.players) and not state._waiting():
            state = replace(state, tricks=(*state.tricks, state.trick), trick=())
        return state, news

    def _waiting(self) -> Play | None:
        """The card to be placed next, if its time has come."""
        if not self.style.in_turn and len(self.trick) < len(self.players):
            return None
        return min(
            (play for play in self.trick if not play.row),
            key=lambda play: play.card,
            default=None,
        )

    def _open_rows(self, play: Play) -> list[int]:
        """The rows that its player must still choose among."""
        fitting = fitting_rows(self.rows, play.card, self.style.both_ends)
        if self.chosen_row or len(fitting) == 1:
            return []
        return fitting or list(range(1, ROW_COUNT + 1))

    def _ask_for_row(self, play: Play) -> Prompt:
        rows = self._open_rows(play)
        whose = (
            f"{play.player}, your {play.card}" if play.player else f"The {play.card}"
        )
        if len(rows) < ROW_COUNT:
            text = f"{whose} fits two rows. Choose row {listed(rows, 'or')}."
        else:
            text = f"{whose} {'fits nowhere' if self.style.both_ends else 'is too low'}. Choose a row to take."
        choices = tuple(
            Choice(ROWS[row - 1], f"Row {row}", self._price(row, len(rows)))
            for row in rows
        )
        return Prompt(
            text,
            f"{play.player or play.card}: which row?",
            play.player,
            choices,
            f"row {play.card}",
        )

    def _price(self, row: int, open_rows: int) -> str:
        cards = self.rows[row - 1]
        return (
            f"costs {cost(cards)}"
            if open_rows == ROW_COUNT or len(cards) == FULL_ROW
            else "is free"
        )

    def _ask_for_owner(self, play: Play) -> Prompt:
        choices = tuple(Choice(f"@{player}", player) for player in self._without_card())
        text = f"The {play.card} takes a row. Whose card is it?"
        return Prompt(text, f"Whose {play.card}?", None, choices, f"owner {play.card}")

    def _next_player(self) -> str | None:
        if self.style.in_turn:
            return self.players[
                (self.style.first_seat + len(self.trick)) % len(self.players)
            ]
        return self.named or (None if self.style.any_order else self._without_card()[0])

    def _without_card(self) -> list[str]:
        return [
            player
            for player in self.players
            if all(play.player != player for play in self.trick)
        ]

    def _check_has_no_card(self, player: str) -> None:
        if player not in self._without_card():
            raise Refused(
                f"{player} already has a card in this trick. Name someone else, or undo."
            )

    def _with(self, old: Play, new: Play) -> Self:
        return replace(
            self, trick=tuple(new if play is old else play for play in self.trick)
        )

    def _plays(self) -> list[Play]:
        return [play for trick in (*self.tricks, self.trick) for play in trick]

    def _seen(self) -> set[int]:
        played = {card for play in self._plays() for card in (play.card, *play.taken)}
        return played.union(*self.rows)

    def _taken(self) -> dict[str, tuple[int, ...]]:
        taken: dict[str, tuple[int, ...]] = dict.fromkeys(self.players, ())
        for play in self._plays():
            if play.taken and play.player:
                taken[play.player] += play.taken
        return taken


def _announce(player: str | None, card: int) -> str:
    return f"{player}, {card}" if player else str(card)


def _placing_news(play: Play) -> Happening:
    speech = f"{_announce(play.player, play.card)}, row {play.row}"
    if not play.taken:
        return Happening(
            "placed",
            f"The {play.card} goes to row {play.row}.",
            speech,
            play.player,
            play.row,
        )
    heads = cost(play.taken)
    text = f"{play.player} takes row {play.row} with the {play.card}: {count(heads, 'bull head')}."
    return Happening(
        "take", text, f"{speech}. {play.player} takes {heads}", play.player, play.row
    )
